import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { installFromDebian } from "../../scripts/tasks/debian.ts";
import { program, vacant } from "../bench/native.ts";
import { pythonWith } from "../bench/peer/environment.ts";

export const PEER = path.join(import.meta.dirname, "peer");

/** The binding is built on Debian's Cyclone, because its newer wheels probe loopback by multicast whatever they are told. */
function cycloneHome(): string {
  const home = vacant("cyclonedds");
  fs.mkdirSync(home);
  const folders = { bin: "/usr/bin", include: "/usr/include", lib: `/usr/lib/${os.machine()}-linux-gnu` };
  for (const [name, folder] of Object.entries(folders)) fs.symlinkSync(folder, path.join(home, name));
  return home;
}

/** Builds the node, and gives a Python that has its peers. */
export function prepareLive(): string {
  if (!fs.existsSync("/usr/include/dds/dds.h")) installFromDebian("cyclonedds-dev");
  program();
  process.env.CYCLONEDDS_HOME = cycloneHome();
  process.env.CPPFLAGS = "-D_Py_IsFinalizing=Py_IsFinalizing"; // as Python 3.13 renamed it
  const messages = ["sensor", "nav", "std"].map((name) => `ros-${name}-msgs==5.5.1`);
  // The binding of that Cyclone cannot be imported by a later Python.
  return pythonWith(["ros-rclpy==9.1.2", "ros-rmw-fastrtps-cpp==9.3.3", ...messages, "cyclonedds==0.10.2"], "3.13");
}
