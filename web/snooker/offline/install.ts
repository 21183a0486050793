import { byId } from "../../site/by-id.ts";
import { reason } from "../../site/reason.ts";

/** Sets the game up to play offline, says in the menu how that went, and offers to install it where a page may. */
export function goOffline(): void {
  const [status, install] = [byId("offline", HTMLElement), byId("install", HTMLButtonElement)];
  addEventListener("beforeinstallprompt", (event) => {
    install.hidden = false;
    install.onclick = () => {
      install.hidden = true;
      void (event as Event & { prompt(): Promise<unknown> }).prompt();
    };
  });
  if (import.meta.env.DEV) return;
  register().then(
    () => (status.textContent = "The game is kept on this device, and plays offline."),
    (error: unknown) => (status.textContent = `The game cannot be kept for playing offline: ${reason(error)}.`),
  );
}

async function register(): Promise<void> {
  if (!("serviceWorker" in navigator)) throw new Error("this browser allows that only over HTTPS, if at all");
  await navigator.serviceWorker.register("./offline.js");
  await navigator.serviceWorker.ready;
}
