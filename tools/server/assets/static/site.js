// Keeps a server-rendered page current. Every page works without it, once the link is pasted.

/** The server's clock minus ours, in milliseconds. */
let skew = Number(document.body.dataset.now) - Date.now();
/** @type {Map<string, string>} What the server last sent for each live part, by id. */
const shown = new Map();
let timer = 0;

/**
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {HTMLElement[]}
 */
function all(selector, root = document) {
  return /** @type {HTMLElement[]} */ (Array.from(root.querySelectorAll(selector)));
}

function showTimes() {
  for (const time of all("time")) {
    time.textContent = new Date(time.getAttribute("datetime") || "").toLocaleString(
      document.documentElement.lang,
      { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
    );
  }
}

function tick() {
  for (const clock of all("[data-until]")) {
    const left = Math.max(0, Math.ceil((Number(clock.dataset.until) - Date.now() - skew) / 1000));
    const [minutes, seconds] = [Math.floor(left / 60) % 60, left % 60].map((part) =>
      String(part).padStart(2, "0"),
    );
    const text = `${Math.floor(left / 3600)}:${minutes}:${seconds}`;
    if (clock.textContent === text) continue;
    clock.textContent = text;
    if (left === 0) pollAfter(300);
  }
}

/**
 * @param {HTMLElement} part
 * @returns {boolean} Whether replacing it would lose what somebody is typing.
 */
function isBeingEdited(part) {
  return Array.from(part.querySelectorAll("textarea")).some(
    (field) => field === document.activeElement || field.value !== field.defaultValue,
  );
}

/** @param {Document} fresh */
function renew(fresh) {
  for (const part of all("[data-live]")) {
    const update = fresh.getElementById(part.id);
    if (!update || update.innerHTML === shown.get(part.id) || isBeingEdited(part)) continue;
    const stops = () => all("a, button, summary, pre[tabindex]", part);
    const focused = stops().findIndex((stop) => stop === document.activeElement);
    part.innerHTML = update.innerHTML;
    shown.set(part.id, update.innerHTML);
    const successor = stops()[focused];
    if (successor) successor.focus({ preventScroll: true });
  }
  Object.assign(document.body.dataset, fresh.body.dataset);
  skew = Number(fresh.body.dataset.now) - Date.now();
  showTimes();
  tick();
}

async function poll() {
  let answered = false;
  try {
    const response = await fetch(document.body.dataset.poll || "");
    if (response.redirected) return location.assign(response.url); // signed out
    if (response.ok) renew(new DOMParser().parseFromString(await response.text(), "text/html"));
    answered = response.status < 500;
  } catch (error) {
    console.info(error); // the banner says so too, and the next poll tries again
  }
  for (const banner of all("#offline")) banner.hidden = answered;
  pollAfter(Number(document.body.dataset.pollMs));
}

/** @param {number} milliseconds */
function pollAfter(milliseconds) {
  clearTimeout(timer);
  if (document.body.dataset.poll && !document.hidden) timer = window.setTimeout(poll, milliseconds);
}

/** A sign-in link holds its token after the "#". It leaves the address bar here. */
function takeToken() {
  const form = document.forms.namedItem("join");
  if (!form || !/^#[0-9a-f]{8}/.test(location.hash)) return;
  form.token.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  if ("atOnce" in form.dataset) form.submit();
}

/** @param {HTMLFormElement} form */
function checkSource(form) {
  const size = (form.file.files[0] || new Blob([form.source.value])).size;
  const tooLarge = size > Number(form.dataset.limit) ? form.dataset.tooLarge : "";
  form.source.setCustomValidity(size === 0 ? form.dataset.empty : tooLarge);
}

for (const part of all("[data-live]")) shown.set(part.id, part.innerHTML);
showTimes();
takeToken();
setInterval(tick, 250);
pollAfter(Number(document.body.dataset.pollMs));
window.addEventListener("hashchange", takeToken);
document.addEventListener("visibilitychange", () => pollAfter(0));
document.addEventListener("submit", (event) => {
  const question = event.target instanceof HTMLFormElement && event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

const submitForm = document.forms.namedItem("submit");
if (submitForm) {
  submitForm.addEventListener("input", () => submitForm.source.setCustomValidity(""));
  for (const button of all("button", submitForm)) {
    button.addEventListener("click", () => checkSource(submitForm));
  }
}

const link = document.getElementById("link");
if (link instanceof HTMLInputElement) link.select();
