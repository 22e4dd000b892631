// The shim between the browser and the Go module. It forwards events and files and
// patches the DOM; it holds no knowledge of the experiments.
import { type Knobs, run } from "./api";
import { listen } from "./controls";
import { listenForDrags } from "./drag";
import { keepEditor } from "./editor";
import { fit, serveDeck, whenSeen } from "./framed";
import { listenToModelCard } from "./model";
import type { NamedFile } from "./protocol";
import { Session } from "./session";
import { showTips } from "./tips";

const session = new Session();
listen(session);
listenForDrags(session.app);
listenToModelCard(session);
const early = inbox as Promise<NamedFile[]>[];
inbox = { push: (files) => session.give(files) };
for (const files of early) inbox.push(files);
session.afterFrame.push(keepEditor(session), fit, showTips(session.app));
addEventListener("resize", fit);

Object.assign(window, {
  groundlab: {
    run: (experiment: string, knobs?: Knobs, files?: File[]) => run(session.engine, experiment, knobs, files),
  },
});

if (parent === window) {
  session.engine.start();
} else {
  serveDeck(session);
  whenSeen(() => session.engine.start());
}

function install(): void {
  const manifest = Object.assign(document.createElement("link"), { rel: "manifest", href: "manifest.webmanifest" });
  if (parent === window) document.head.append(manifest);
  navigator.serviceWorker?.register("sw.js").catch(() => {
    // The page works without it, only not offline.
  });
}

// Only the hosted index.html has a service worker beside it; a saved copy goes by another name.
// A sandbox with no origin can have none. It fetches the whole site, so it waits until the first page is drawn and at rest.
if (/^https?:/.test(origin) && /\/(index\.html)?$/.test(location.pathname)) {
  void new Promise((drawn) => session.afterFrame.push(drawn)).then(() => setTimeout(install, 1000));
}
