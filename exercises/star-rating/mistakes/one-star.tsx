import { type JSX, useState } from "react";

interface Props {
  stars: number;
  onRate?: (rating: number) => void;
}

export function Rating({ stars, onRate }: Props): JSX.Element {
  const [rating, setRating] = useState(0);

  function rate(clicked: number): void {
    const next = clicked === rating ? 0 : clicked;
    setRating(next);
    onRate?.(next);
  }

  const numbers = Array.from({ length: stars }, (_, index) => index + 1);
  return (
    <div>
      {numbers.map((number) => (
        <button key={number} aria-label={`Rate ${number}`} onClick={() => rate(number)}>
          {number === rating ? "★" : "☆"}
        </button>
      ))}
    </div>
  );
}
