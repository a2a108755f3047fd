// What only the browser tab can do: keep its token and what was typed, copy its link, and hold back a
// click or a file until the page has caught up. tab.py is the other half, and puts copy_link.js before this file.
const DOWNLOADS = "[data-testid=stDownloadButton] button";
const DROP_ZONE = "[data-testid=stFileUploaderDropzone]";
const WAYS_OUT = "[data-testid=stTopNavLink], [data-testid=stSidebarNavLink], [data-testid=stPageLink] a, [data-testid=stButtonGroup] button";
const LESSON_LINKS = "[class*=st-key-lesson-] a[href^='how_it_works?']";

// It outlives this module, which Streamlit may load again. `data` and `send` are the latest.
const tab = (window.sifTab ??= { downloads: 0, heldFiles: 0, lastMove: 0 });

function stored(name, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(name, JSON.stringify(value));
    return JSON.parse(sessionStorage.getItem(name));
  } catch {
    return null; // storage is full, or forbidden in this frame
  }
}

// A new connection has a new token. The old one brings a copy of the work, or else the typed text does.
function identify({ token, identified, waiting, typed }) {
  const earlier = stored("sif-tab");
  const isAnswered = () => tab.data.identified || tab.data.token !== token;
  if (!identified && (waiting || (earlier && earlier.token !== token))) insist("hello", (at) => ({ to: token, stored: earlier, at }), isAnswered);
  else stored("sif-tab", { token, typed });
}

// A reload finds its token marked as closed, so the server can let that work go. A duplicate does not.
function markClosed(closed) {
  const own = stored("sif-tab");
  if (own?.token === tab.data.token) stored("sif-tab", { ...own, closed });
}

// Streamlit knows the editor's text only once the box is left. A reload or Back comes before that, so
// each keystroke is stored here, and a draft that outlives its page is handed over.
const place = () => `${performance.timeOrigin} ${tab.data.page}`;

function storeDraft({ target }) {
  if (target.matches?.(".st-key-editor textarea")) stored("sif-draft", { place: place(), text: target.value, private: tab.data.showsUpload });
}

// Sending starts a rerun, which calls this again. If that sent it too, the page would never be drawn.
async function rescueDraft({ token, typed }) {
  const draft = stored("sif-draft");
  if (!draft || tab.isRescuing || stored("sif-tab")?.token !== token) return;
  if (!typed.texts.includes(draft.text) && draft.text.trim()) {
    if (draft.place === place()) return;
    const id = now();
    tab.isRescuing = true;
    await insist("draft", (at) => ({ ...draft, id, at }), () => tab.data.rescued === id);
    tab.isRescuing = false;
  }
  if (stored("sif-draft")?.text === draft.text) stored("sif-draft", null);
}

async function until(isReady) {
  document.body.classList.add("sif-waiting");
  while (!isReady()) await new Promise((resolve) => setTimeout(resolve, 30));
  document.body.classList.remove("sif-waiting");
}

const now = () => performance.timeOrigin + performance.now();
const isIdle = () => document.querySelector("[data-test-script-state=notRunning]");

// Streamlit can lose a value when reruns overtake each other, so it is sent until it is answered.
async function insist(name, valueAt, isAnswered) {
  do {
    const sent = now();
    tab.send(name, valueAt(sent));
    await until(() => isAnswered() || (now() > sent + 2000 && isIdle()));
  } while (!isAnswered());
}

// Every rerun carries every widget's value, so after this one the page shows all that was typed.
// A move in the meantime starts another rerun, so then it is asked for again.
async function caughtUp() {
  let asked;
  do {
    asked = now();
    await insist("sync", (at) => at, () => tab.data.synced >= asked && isIdle());
  } while (performance.timeOrigin + tab.lastMove > asked);
}

const listedFiles = () => [...document.querySelectorAll("[data-testid=stFileChip]")];

// The drop zone lists a file once the server has answered, and until an empty zone replaces it.
const isReceiving = () => tab.zoneWithUnlistedFile?.isConnected || listedFiles().some((file) => file.ariaInvalid !== "true");
const hasFilesPending = () => tab.heldFiles > 0 || isReceiving();

// Leaving the page would lose a download or a file that is held back, or a file on its way.
const isBusy = () => tab.downloads > 0 || hasFilesPending();

function onFile(event) {
  const zone = event.target.closest?.(DROP_ZONE);
  if (!zone || !(event.dataTransfer ?? event.target).files.length) return;
  if (isReceiving()) return void holdFile(event);
  const before = listedFiles().length;
  tab.zoneWithUnlistedFile = zone;
  new MutationObserver((_, observer) => {
    if (listedFiles().length <= before) return;
    tab.zoneWithUnlistedFile = null;
    observer.disconnect();
  }).observe(zone, { childList: true, subtree: true });
  // A file dialog can outlast the zone that opened it. Its answer then does not reach the window.
  zone.querySelector("input").onchange = (late) => zone.isConnected || holdFile(late);
}

// A second file would push the first one out, or vanish with its zone. So it waits for the next zone.
async function holdFile(event) {
  const held = new DataTransfer();
  for (const file of (event.dataTransfer ?? event.target).files) held.items.add(file);
  event.preventDefault();
  event.stopImmediatePropagation();
  tab.heldFiles++;
  await until(() => !isReceiving() && isIdle());
  const input = document.querySelector(`${DROP_ZONE} input`);
  if (input) Object.assign(input, { files: held.files }).dispatchEvent(new Event("change", { bubbles: true }));
  tab.heldFiles--;
}

// Stop a click, and repeat it later on the control of the same name, which may have been drawn anew.
async function postpone(event, selector, wait) {
  const control = event.target.closest(selector);
  const namesakes = () => [...document.querySelectorAll(selector)].filter((each) => each.textContent === control.textContent);
  const index = namesakes().indexOf(control);
  event.preventDefault();
  event.stopImmediatePropagation();
  await wait();
  tab.repeating = true;
  namesakes()[index]?.click();
  tab.repeating = false;
}

// Inside another site's frame, the visitor knows the app by that site's address. It is used if the
// host has named it, or if it is seen to follow the app's own; any other would lose the settings.
function addressToShare() {
  const { publicAddress, page } = tab.data;
  const own = new URL(location.href);
  for (const name of ["embed", "embed_options"]) own.searchParams.delete(name);
  own.pathname = own.pathname.replace(/^\/~\/\+/, ""); // Streamlit Community Cloud's inner path
  if (publicAddress) return [`${publicAddress.replace(/\/?$/, "/")}${page}${own.search}`];
  if (top === window) return [location.href];
  try {
    if (own.search && top.location.search === own.search && top.location.pathname.endsWith(page)) return [top.location.href];
  } catch {
    // another origin's address cannot be read
  }
  return [own.href, "Copied the app's own link"];
}

async function download(event) {
  tab.downloads++;
  await postpone(event, DOWNLOADS, () => until(() => !hasFilesPending()).then(caughtUp));
  await new Promise((resolve) => setTimeout(resolve, 300)); // until the server has had the request
  tab.downloads--;
}

// Copy at once, while the browser allows it, and again if a pending edit then changes the address.
async function share(button) {
  const [copied, done] = addressToShare();
  copyLink(button, copied, done);
  await caughtUp();
  if (addressToShare()[0] !== copied) copyLink(button, ...addressToShare());
}

// Streamlit opens a link of its Markdown in a new tab, which has no uploads. It follows Back and
// Forward in place, so the link is made to look like one of those.
function followInThisTab(event, link) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState({}, "", link.href);
  dispatchEvent(new PopStateEvent("popstate"));
}

function onClick(event) {
  const inside = (selector) => event.target.closest?.(selector);
  if (tab.repeating) return;
  if (inside(DOWNLOADS)) download(event);
  else if (inside(WAYS_OUT) && isBusy()) postpone(event, WAYS_OUT, () => until(() => !isBusy()));
  else if (inside(LESSON_LINKS)) followInThisTab(event, inside(LESSON_LINKS));
  else if (inside("[data-testid=stSidebar] .sif-copy")) share(inside(".sif-copy"));
  else if (inside(".st-key-apply button")) {
    // A popover whose state Python tracks can be reopened by a late rerun, so Apply closes it from here.
    setTimeout(() => document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true })));
  }
}

// Streamlit applies a box's text when it is left, but Escape closes a popover without leaving it.
function leaveTheBox({ key, target }) {
  if (key === "Escape" && target.matches?.("textarea")) target.blur();
}

export default function ({ data: [data], setStateValue }) {
  if (!tab.data) {
    for (const [name, listener] of Object.entries({ click: onClick, keydown: leaveTheBox, input: storeDraft, drop: onFile, change: onFile })) {
      addEventListener(name, listener, { capture: true });
    }
    addEventListener("pagehide", () => markClosed(true));
    addEventListener("pageshow", () => markClosed(false));
    for (const name of ["pointerup", "keydown", "change", "popstate"]) {
      addEventListener(name, () => (tab.lastMove = performance.now()), { capture: true });
    }
  }
  Object.assign(tab, { data, send: setStateValue });
  document.body.toggleAttribute("data-uploads", data.hasUploads); // for save_chart.js
  identify(data);
  rescueDraft(data);
}
