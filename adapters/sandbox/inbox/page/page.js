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
  const { kind, html } = JSON.parse(event.data);
  const entries = document.getElementById(kind);
  entries.insertAdjacentHTML("afterbegin", html);
  entries.firstElementChild.classList.add("fresh");
  // The last few stay open, since one click in the demo can send several.
  entries.querySelector(".fresh:nth-child(4) .message")?.removeAttribute("open");
  entries.children[Number(shown)]?.remove();
};
