// The rule editor's live preview. The server draws the whole editor for each draft, and this takes over the parts that differ.
"use strict";
(() => {
  const form = document.getElementById("editor");
  if (!form) return;
  const typingPause = 350;
  let timer, lastText;
  let edits = 0;
  // What the next answer owes: a new count, and the fields themselves drawn again for a button or a choice.
  let recount = false;
  let redraw = "";

  function schedule(wait) {
    edits++;
    clearTimeout(timer);
    timer = setTimeout(refresh, wait);
  }

  async function refresh(values = new URLSearchParams(new FormData(form))) {
    const asked = edits;
    values.set("do", redraw || (recount ? "count" : "preview-message"));
    const page = await fetch(location.pathname + location.search, { method: "POST", body: values })
      .then(async (reply) => new DOMParser().parseFromString(await reply.text(), "text/html"))
      .catch(() => null);
    // An answer to an older draft would undo what has been typed since.
    if (asked !== edits) return false;
    if (!page?.getElementById("editor")) {
      document.getElementById("pane").textContent = form.dataset.offline;
      document.getElementById("estimate").replaceChildren();
      return false;
    }
    take(page);
    if (redraw) form.dispatchEvent(new Event("redrawn"));
    recount = false;
    redraw = "";
    return true;
  }

  function take(page) {
    const focused = document.activeElement;
    const caret = focused.selectionStart;
    for (const field of form.querySelectorAll("[aria-describedby]")) {
      field.ariaInvalid = page.getElementById(field.id)?.getAttribute("aria-invalid") ?? null;
    }
    if (redraw) replace(page.getElementById("draft"));
    page.querySelectorAll("#editor [data-live]").forEach(replace);
    const [banner, fresh] = [document, page].map((within) => within.querySelector("#mistakes .bad"));
    if (!fresh) banner?.remove();
    else if (!banner?.isEqualNode(fresh)) banner?.replaceWith(fresh);
    if (!focused.isConnected) {
      const successor = document.getElementById(focused.id) ?? document.getElementById("mode");
      successor?.focus({ preventScroll: true });
      if (caret != null && successor?.selectionStart != null) successor.setSelectionRange(caret, caret);
    }
  }

  function replace(fresh) {
    const old = document.getElementById(fresh.id);
    if (!old || old === fresh || (fresh.id !== "draft" && old.isEqualNode(fresh))) return;
    for (const details of fresh.querySelectorAll("details[id]")) {
      const was = document.getElementById(details.id);
      if (was) details.open = was.open || ((redraw === "copy-message" || form.inert) && details.open);
    }
    old.replaceWith(fresh);
  }

  // A draft may have other rows than the page, so the server draws it. Typing meanwhile would replace the draft.
  form.addEventListener("restore", async (event) => {
    event.preventDefault();
    form.inert = true;
    redraw = "preview";
    const drawn = await refresh(event.detail.values);
    form.inert = false;
    event.detail.done(drawn);
  });

  form.addEventListener("input", ({ target }) => {
    const reshapes = target.name === "events" || "reshapes" in target.dataset;
    if (reshapes) redraw ||= "preview";
    // A message that has been mended gives a rule that can be counted again.
    recount ||= target.closest("[data-counts]") !== null || !document.getElementById("estimate").hasChildNodes();
    // A list can be chosen from by typing, and drawing it again after the first letter would lose the rest.
    schedule(reshapes && !target.matches("select") ? 0 : typingPause);
  });

  form.addEventListener("submit", (event) => {
    if (event.submitter?.value === "save") return clearTimeout(timer);
    event.preventDefault();
    redraw = event.submitter?.value ?? "preview";
    schedule(0);
  });

  form.addEventListener("focusin", ({ target }) => {
    if (target.matches('[name="message.title"], [name="message.body"], [name="message.link"], [name="field_value"]')) lastText = target.id;
  });

  form.addEventListener("click", ({ target }) => {
    const snippet = target.closest("[data-insert]")?.dataset.insert;
    if (!snippet) return;
    const field = document.getElementById(lastText) ?? document.getElementById("f-message.body");
    field.setRangeText(snippet, field.selectionStart, field.selectionEnd, "end");
    field.focus();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
})();
