import { App } from "./app";
import "./style/index.css";

await new App().start();

// Without it the page still works, only not offline. It waits, so as not to slow the first answer.
if (import.meta.env.PROD && "serviceWorker" in navigator) {
  setTimeout(() => void navigator.serviceWorker.register("./offline.js").catch(() => undefined), 1000);
}
