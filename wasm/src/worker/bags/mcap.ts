import {
  hasMcapPrefix,
  MCAP_MAGIC,
  McapIndexedReader,
  McapRecordBuilder,
  McapStreamReader,
  type McapTypes,
} from "@mcap/core";
import { type Decompressor, unpackLz4, unpackZstd } from "../codecs/compression.ts";
import { Refusal, readPart, viewOf } from "../inputs/entry.ts";
import { BLOCK_BYTES, type Block, type OpenStorage, type Storage } from "./storage.ts";

/** An opcode and a length. */
const RECORD_OPENING = 9;
const FOOTER_BYTES = RECORD_OPENING + 20 + MCAP_MAGIC.length;

const handler = (decompress: Decompressor) => (packed: Uint8Array, size: bigint) => decompress(packed, Number(size));
const decompressHandlers = { lz4: handler(unpackLz4), zstd: handler(unpackZstd) };

class McapFile {
  readonly #read: (offset: number, length: number) => Promise<Uint8Array>;
  readonly #size: number;
  #channels = new Map<number, McapTypes.Channel>();
  #schemas = new Map<number, McapTypes.Schema>();

  constructor(read: (offset: number, length: number) => Promise<Uint8Array>, size: number) {
    this.#read = read;
    this.#size = size;
  }

  /** Undefined if the file's summary does not list its chunks and count its messages. */
  async fromSummary(): Promise<Storage | undefined> {
    const footer = viewOf(await this.#read(this.#size - FOOTER_BYTES, FOOTER_BYTES));
    if (footer.getBigUint64(RECORD_OPENING, true) === 0n) return undefined;
    const { chunkIndexes, channelsById, schemasById, statistics } = await McapIndexedReader.Initialize({
      readable: {
        size: async () => BigInt(this.#size),
        read: (offset, length) => this.#read(Number(offset), Number(length)),
      },
    });
    const counts = statistics?.channelMessageCounts;
    if (chunkIndexes.length === 0 || channelsById.size === 0 || schemasById.size === 0 || !counts?.size)
      return undefined;
    this.#channels = new Map(channelsById);
    this.#schemas = new Map(schemasById);
    const blocks = chunkIndexes.map(({ chunkStartOffset, chunkLength, messageIndexOffsets }) =>
      this.#block(Number(chunkStartOffset), Number(chunkLength), [...messageIndexOffsets.keys()]),
    );
    return this.#storage(blocks, counts);
  }

  async fromRecords(tick: (share: number) => Promise<void>): Promise<Storage> {
    const blocks: Block[] = [];
    const counts = new Map<number, bigint>();
    const end = this.#size - FOOTER_BYTES;
    for (let offset: number = MCAP_MAGIC.length; offset < end;) {
      const first = RECORD_OPENING + Number(viewOf(await this.#read(offset, RECORD_OPENING)).getBigUint64(1, true));
      const { messages, used } = this.#parse(
        await this.#read(offset, Math.max(first, Math.min(BLOCK_BYTES, end - offset))),
      );
      for (const { channelId } of messages) counts.set(channelId, (counts.get(channelId) ?? 0n) + 1n);
      if (messages.length > 0)
        blocks.push(
          this.#block(
            offset,
            used,
            messages.map(({ channelId }) => channelId),
          ),
        );
      offset += used;
      await tick(offset / end);
    }
    return this.#storage(blocks, counts);
  }

  /** The whole records at the front of these bytes. Notes the channels and schemas among them. */
  #parse(bytes: Uint8Array): { messages: McapTypes.Message[]; used: number } {
    // A reader that starts in mid-file must first be told of the channels.
    const known = new McapRecordBuilder();
    for (const channel of this.#channels.values()) known.writeChannel(channel);
    const reader = new McapStreamReader({ noMagicPrefix: true, decompressHandlers });
    reader.append(known.buffer);
    reader.append(bytes);
    const messages: McapTypes.Message[] = [];
    for (let record = reader.nextRecord(); record; record = reader.nextRecord()) {
      if (record.type === "Message") messages.push(record);
      else if (record.type === "Channel") this.#channels.set(record.id, record);
      else if (record.type === "Schema") this.#schemas.set(record.id, record);
    }
    const used = bytes.length - reader.bytesRemaining();
    if (used <= 0) throw new Error("a record is longer than its place");
    return { messages, used };
  }

  #block(offset: number, length: number, channels: readonly number[]): Block {
    const topicOf = (id: number): string => this.#channels.get(id)?.topic ?? "";
    return {
      topics: channels.length > 0 ? new Set(channels.map(topicOf)) : undefined,
      read: async (topics) =>
        this.#parse(await this.#read(offset, length))
          .messages.map(({ channelId, logTime, data }) => ({ topic: topicOf(channelId), time: logTime, data }))
          .filter(({ topic }) => topics.has(topic)),
    };
  }

  #storage(blocks: Block[], counts: ReadonlyMap<number, bigint>): Storage {
    const topics = Array.from(this.#channels.values(), ({ id, topic, schemaId, messageEncoding }) => ({
      name: topic,
      type: this.#schemas.get(schemaId)?.name ?? "",
      encoding: messageEncoding,
      messages: Number(counts.get(id) ?? 0),
    }));
    return { topics, blocks };
  }
}

export const openStorage: OpenStorage = async (content, files, tick) => {
  const read = (offset: number, length: number) => readPart(files, content, offset, length);
  const hasMagic = async (offset: number) => hasMcapPrefix(viewOf(await read(offset, MCAP_MAGIC.length)));
  if (content.size < MCAP_MAGIC.length || !(await hasMagic(0))) throw new Refusal("the file is not an MCAP file.");
  if (content.size < FOOTER_BYTES || !(await hasMagic(content.size - MCAP_MAGIC.length))) {
    throw new Refusal(`the file is cut short at byte ${content.size}, and has no footer; mend it with mcap recover.`);
  }
  const file = new McapFile(read, content.size);
  return (await file.fromSummary()) ?? file.fromRecords(tick);
};
