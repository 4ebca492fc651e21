"use strict";

const { latest, shown } = document.body.dataset;
const state = document.getElementById("state");

function fit(frame) {
  const body = frame.contentDocument?.body;
  if (body?.offsetHeight) frame.style.height = `${body.offsetHeight}px`;
}
const fitAll = () => document.querySelectorAll("iframe").forEach(fit);
document.addEventListener("load", (event) => fit(event.target), true);
// A mail that was hidden had no height to measure.
for (const type of ["resize", "toggle", "change"]) addEventListener(type, fitAll, true);
fitAll();

const arrivals = new EventSource(`/arrivals?after=${latest}`);
arrivals.onopen = () => Object.assign(state, { value: "Live", className: "live" });
arrivals.onerror = () => Object.assign(state, { value: "Stopped", className: "" });
arrivals.onmessage = (event) => {
  const { kind, number, fresh, html } = JSON.parse(event.data);
  const entries = document.getElementById(kind);
  const earlier = document.getElementById(`m${number}`);
  const holder = document.createElement("template");
  holder.innerHTML = html;
  const entry = holder.content.firstElementChild;
  if (earlier) {
    for (const reply of entry.querySelectorAll(".reply")) reply.classList.toggle("fresh", !document.getElementById(reply.id));
    const card = (thread) => thread.querySelector(".body > :first-child");
    if (card(entry).textContent !== card(earlier).textContent) card(entry).classList.add("changed");
    if (!fresh) entry.firstElementChild.open = earlier.firstElementChild.open;
    earlier.replaceWith(entry);
  } else if (fresh) {
    entry.classList.add("fresh");
  }
  if (!fresh) return;
  entries.prepend(entry);
  // The last few stay open, since one click in the demo can send several.
  entries.children[3]?.firstElementChild.removeAttribute("open");
  entries.children[Number(shown)]?.remove();
};
