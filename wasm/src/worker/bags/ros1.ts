import { Bag } from "@foxglove/rosbag";
import bzip2 from "unbzip2-stream/lib/bzip2.js";
import { byteWise, unpackLz4 } from "../codecs/compression.ts";
import { hasText, Refusal, readPart } from "../inputs/entry.ts";
import type { Block, OpenStorage } from "./storage.ts";

const MAGIC = "#ROSBAG V2.0\n";
const ALL_TIME = [
  { sec: 0, nsec: 0 },
  { sec: 2 ** 32, nsec: 0 },
] as const;

const unpackBzip2 = byteWise((packed, put) => {
  const bits = bzip2.array(packed);
  const work = new Int32Array(100_000 * bzip2.header(bits));
  for (let checksum: number | null = 0; checksum !== null;)
    checksum = bzip2.decompress(bits, put, work, work.length, checksum);
});

export const openStorage: OpenStorage = async (content, files) => {
  const read = (offset: number, length: number) =>
    readPart(files, content, offset, Math.min(length, content.size - offset));
  if (!hasText(await read(0, MAGIC.length), MAGIC)) throw new Refusal("the file is not a ROS 1 bag of version 2.0.");
  const bag = new Bag({ read, size: () => content.size });
  const { indexPosition, connectionCount } = await bag.reader.readHeader();
  if (indexPosition === 0 || indexPosition + connectionCount > content.size) {
    throw new Refusal(`the file is cut short at byte ${content.size}, and has no index; mend it with rosbag reindex.`);
  }
  await bag.open();

  const topicOf = (id: number): string => bag.connections.get(id)?.topic ?? "";
  const counts = new Map<number, number>();
  const blocks = bag.chunkInfos.map((chunk): Block => {
    for (const { conn, count } of chunk.connections) counts.set(conn, (counts.get(conn) ?? 0) + count);
    const ids = chunk.connections.map(({ conn }) => conn);
    return {
      topics: new Set(ids.map(topicOf)),
      async read(topics) {
        const wanted = ids.filter((id) => topics.has(topicOf(id)));
        const messages = await bag.reader.readChunkMessages(chunk, wanted, ...ALL_TIME, {
          lz4: unpackLz4,
          bz2: unpackBzip2,
        });
        return messages.map(({ conn, time, data = new Uint8Array() }) => ({
          topic: topicOf(conn),
          time: BigInt(time.sec) * 1_000_000_000n + BigInt(time.nsec),
          data,
        }));
      },
    };
  });
  const topics = Array.from(bag.connections.values(), ({ conn, topic, type = "" }) => ({
    name: topic,
    type,
    encoding: "ros1",
    messages: counts.get(conn) ?? 0,
  }));
  return { topics, blocks };
};
