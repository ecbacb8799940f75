const PATIENCE_MS = 2000;

/**
 * On a first visit to a host that sends no isolation headers, installs the service worker that adds them and reloads.
 * Resolves to whether a reload has begun. If not, the page goes on, with one thread if need be.
 */
export async function reloadIfThatIsolates(): Promise<boolean> {
  const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;
  if (crossOriginIsolated || !workers || workers.controller) return false;
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (visit?.type === "reload") return false;

  const installed = await Promise.race([
    workers.register("service-worker.js").then(
      () => workers.ready,
      () => undefined,
    ),
    new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  if (installed) location.reload();
  return installed !== undefined;
}
