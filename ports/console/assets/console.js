// Every page works without this file. It adds copying, a guard against double clicks, and takes back a mistake that is being mended.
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
