import { type JSX, useState } from "react";

interface Props {
  stars: number;
  onRate?: (rating: number) => void;
}

export function Rating({ stars, onRate }: Props): JSX.Element {
  return <div></div>;
}
