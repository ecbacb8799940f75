// Adds the isolation headers that a static host does not send.
import { ISOLATION_HEADERS } from "./isolation-headers.ts";

// The page's types and a service worker's cannot be loaded together.
interface FetchEvent extends Event {
  readonly request: Request;
  respondWith(response: Promise<Response>): void;
}

async function isolate(request: Request): Promise<Response> {
  const response = await fetch(request);
  if (response.type === "opaqueredirect") return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(ISOLATION_HEADERS)) headers.set(name, value);
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

addEventListener("fetch", (event) => {
  const fetching = event as FetchEvent;
  fetching.respondWith(isolate(fetching.request));
});
