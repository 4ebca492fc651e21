// Keeps what is typed into a form in the browser until it is saved or discarded, so that it outlasts the page and the session.
// A draft belongs to one person in one shop. It never holds a secret, and signing out removes them all.
"use strict";
(() => {
  const prefix = "notify-draft ";
  const sentKey = "notify-sent";
  const lifetime = 7 * 24 * 60 * 60 * 1000;
  // These say how the page is shown, or which version it shows. They are nobody's work.
  const incidental = ["revision", "refused", "preview_event", "preview_as"];

  let sent;
  try {
    sent = JSON.parse(sessionStorage.getItem(sentKey));
    sessionStorage.removeItem(sentKey);
  } catch {
    return; // the browser allows no storage
  }

  function load(key) {
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  }

  function removeWhere(unwanted) {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(prefix) && unwanted(key)) localStorage.removeItem(key);
    }
  }

  const redirected = performance.getEntriesByType("navigation")[0]?.redirectCount > 0;
  const signOuts = new BroadcastChannel("notify-signed-out");
  let signedOut = false;
  signOuts.onmessage = () => (signedOut = true);
  if (redirected && new URLSearchParams(location.search).get("done") === "signed_out") {
    signOuts.postMessage(true);
    removeWhere(() => true);
  }
  removeWhere((key) => !(load(key)?.at > Date.now() - lifetime));

  const notice = document.getElementById("drafts");
  if (!notice) return;
  const page = notice.dataset;
  const answered = page.outcome === "answered";
  const ofShop = `${prefix}${page.shop} `;
  const ofPerson = `${ofShop}${page.person} `;
  removeWhere((key) => key.startsWith(ofShop) && !key.startsWith(ofPerson));

  // Removing a part ends its draft, as saving it does.
  function keyOf(form) {
    const { pathname, searchParams } = new URL(form.getAttribute("action") ?? "", location.href);
    return `${ofPerson}${pathname.replace(/(\/(?:rules|sources|destinations)\/[^/]+)\/remove$/, "$1")} ${searchParams.get("template") ?? searchParams.get("type") ?? ""}`;
  }
  addEventListener("submit", ({ target, defaultPrevented }) => {
    if (!defaultPrevented) sessionStorage.setItem(sentKey, JSON.stringify({ key: keyOf(target), from: location.href.split("#")[0] }));
  });
  // A form was saved if its answer leads on, or says so. One that got no answer is followed by a page from elsewhere.
  const accepted = redirected || (answered && document.querySelector("main .banner.good"));
  if (accepted && sent?.from === document.referrer) localStorage.removeItem(sent.key);

  if (page.secrets === undefined) return;
  const secrets = page.secrets.split(" ");
  for (const form of document.querySelectorAll('main form[method="post"]')) {
    if (form.querySelector('input:not([type="hidden"]), select, textarea')) keep(form);
  }

  function typedIn(form) {
    const typed = [...new FormData(form)].filter(([name]) => !incidental.includes(name) && !secrets.includes(name));
    // An id that the server has made up differs each time.
    return new URLSearchParams(typed.filter(([name]) => name !== "id")).toString();
  }

  function keep(form) {
    // The browser would put back old values by itself, under the newest revision and into rows that have moved.
    form.setAttribute("autocomplete", "off");
    const key = keyOf(form);
    const revision = form.querySelector('[name="revision"]');
    const draft = load(key);
    const untouched = form.cloneNode(true);
    HTMLFormElement.prototype.reset.call(untouched);
    // What the form held before anything was typed. The answer to a refused form no longer shows that.
    let saved = answered ? draft?.saved : typedIn(untouched);
    let restoring = false;

    function store() {
      if (signedOut || restoring) return;
      const typed = typedIn(form);
      try {
        if (typed === saved) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify({ typed, saved, revision: revision?.value, at: Date.now() }));
      } catch {
        // The storage is full, and the form works without it.
      }
    }
    for (const event of ["input", "redrawn"]) form.addEventListener(event, store);
    form.querySelector("[data-discards]")?.addEventListener("click", () => localStorage.removeItem(key));
    // A page that the browser kept whole has an old revision.
    addEventListener("pageshow", ({ persisted }) => persisted && !answered && revision?.value && location.reload());

    if (!draft) return;
    if (answered) return store();
    if (draft.typed === saved) return localStorage.removeItem(key);

    // A new revision with the same fields is only a switch that was turned. Any other is somebody's work, and with
    // the draft's own revision the server asks before it overwrites that.
    const stale = revision && draft.revision && draft.revision !== revision.value && draft.saved !== saved;
    const values = new URLSearchParams(draft.typed);
    if (stale) [revision.value, saved] = [draft.revision, draft.saved];
    if (revision) values.set("revision", revision.value);
    const done = (restored) => {
      restoring = false;
      if (restored) announce(form, key, stale);
    };
    restoring = true;
    if (form.dispatchEvent(new CustomEvent("restore", { cancelable: true, detail: { values, done } }))) {
      fill(form, values);
      done(true);
    }
  }

  function fill(form, values) {
    for (const field of form.querySelectorAll('input:not([type="hidden"]), select, textarea')) {
      if (secrets.includes(field.name)) continue;
      const before = [field.value, field.checked].join();
      const typed = values.getAll(field.name);
      if (field.matches('[type="checkbox"], [type="radio"]')) field.checked = typed.includes(field.value);
      else if (typed.length && (!field.options || [...field.options].some(({ value }) => value === typed[0]))) field.value = typed[0];
      if (before !== [field.value, field.checked].join()) field.closest("details")?.setAttribute("open", "");
    }
  }

  function announce(form, key, stale) {
    const banner = notice.content.firstElementChild.cloneNode(true);
    const hasSecrets = [...form.querySelectorAll("[name]")].some(({ name }) => secrets.includes(name));
    banner.querySelector("p").textContent = [page.restored, hasSecrets && page.retype, stale && page.stale].filter(Boolean).join(" ");
    const discard = banner.querySelector("button");
    discard.textContent = page.discard;
    discard.addEventListener("click", () => {
      localStorage.removeItem(key);
      location.reload();
    });
    (form.closest("main > *") ?? form).before(banner);
  }
})();
