// The address always holds the settings. navigator.clipboard would not do: it needs HTTPS,
// which a classroom's server lacks.
document.querySelector(".sif-copy").onclick = ({ currentTarget: button }) => {
  const write = (event) => {
    event.clipboardData.setData("text/plain", location.href);
    event.preventDefault();
  };
  document.addEventListener("copy", write);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", write);
  if (!copied) return void prompt("Copy this link:", location.href);
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy link"), 2000);
};
