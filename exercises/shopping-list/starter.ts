const form = document.querySelector<HTMLFormElement>("#new-item")!;

form.addEventListener("submit", (event) => {
  // Add the item to the list here.
});
