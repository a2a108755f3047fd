// Copy an address. navigator.clipboard would not do: it needs HTTPS, which a classroom's server lacks.
export function copyLink(button, address, done = "Copied") {
  const write = (event) => {
    event.clipboardData.setData("text/plain", address);
    event.preventDefault();
  };
  document.addEventListener("copy", write);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", write);
  if (!copied) return void prompt("Copy this link:", address);
  button.usualText ??= button.textContent;
  button.textContent = done;
  setTimeout(() => (button.textContent = button.usualText), 2500);
}
