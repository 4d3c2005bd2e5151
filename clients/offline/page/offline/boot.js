// @ts-check
// Not a module, so that it also runs where modules do not, and can say so.

import("./main.js").catch((error) => {
  const alert = Object.assign(document.createElement("p"), { className: "alert", role: "alert", dir: "ltr" });
  alert.textContent = location.protocol === "file:"
    ? "This folder must come from a web server. Run “python3 -m http.server” in it, and open http://localhost:8000."
    : `The app did not load: ${error.message}`;
  document.body.prepend(alert);
});
