// Every page works without this file. It adds copying and a guard against double clicks, takes back a mistake that is being mended, and notices a chat that has been connected.
"use strict";
document.documentElement.classList.add("scripted");

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.previousElementSibling.textContent);
    button.textContent = button.dataset.copy;
  });
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post" || form.target) return;
  if (form.ariaBusy) event.preventDefault();
  form.ariaBusy = "true";
});
addEventListener("pageshow", () => document.querySelectorAll("form").forEach((form) => (form.ariaBusy = null)));

// The rule editor asks the server instead, which knows whether the mistake is gone.
addEventListener("input", ({ target }) => {
  const mistake = document.getElementById("mistake-" + target.name);
  if (!mistake || target.closest("#editor")) return;
  mistake.textContent = "";
  target.ariaInvalid = null;
  const banner = document.querySelector("#mistakes .bad");
  banner?.querySelectorAll("a").forEach((link) => link.hash === "#" + mistake.id && link.closest("li").remove());
  if (!banner?.querySelector("li")) banner?.remove();
});

// A page that waits for something elsewhere asks how far that has come, and is loaded again once it has moved on.
const awaited = document.querySelector("[data-await]");
if (awaited) setTimeout(async function ask() {
  const answer = await fetch(awaited.dataset.await, { redirect: "manual" }).catch(() => null);
  const unknown = !answer || answer.status >= 500;
  if (unknown || (await answer.text().catch(() => "")) === awaited.dataset.stage) setTimeout(ask, 1500);
  else location.reload();
}, 1000);
