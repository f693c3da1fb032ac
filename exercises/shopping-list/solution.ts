const form = document.querySelector<HTMLFormElement>("#new-item")!;
const field = document.querySelector<HTMLInputElement>("#item")!;
const list = document.querySelector("#list")!;

function showCount(): void {
  const count = list.querySelectorAll("li:not(.bought)").length;
  document.querySelector("#left")!.textContent = `${count} to buy`;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const name = field.value.trim();
  field.value = "";
  if (name === "") return;
  const item = document.createElement("li");
  item.textContent = name;
  item.addEventListener("click", () => {
    item.classList.toggle("bought");
    showCount();
  });
  list.append(item);
  showCount();
});
