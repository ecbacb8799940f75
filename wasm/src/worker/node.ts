import fs from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import type { WorkerPlatform } from "./jobs.ts";
import { Service } from "./service.ts";

const platform: WorkerPlatform = {
  read: (content) => (content instanceof Blob ? content.bytes() : fs.readFile(content.location)),
  pause: () => setImmediate(),
};

new Service(platform, workerData);
