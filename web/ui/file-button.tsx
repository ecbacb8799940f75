import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { InputFile } from "stillmap";
import { pickedFiles } from "../state/files.ts";

interface FileButtonProps {
  title: string;
  picks: "file" | "files" | "folder";
  onPick(files: InputFile[]): void;
}

export function FileButton({ title, picks, onPick }: FileButtonProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class={picks === "folder" ? "primary" : undefined} onClick={() => input.current?.click()}>
        {title}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={picks !== "file"}
        {...{ webkitdirectory: picks === "folder" }}
        data-testid={`open-${picks}`}
        onChange={({ currentTarget }) => {
          onPick(pickedFiles(currentTarget.files ?? []));
          currentTarget.value = ""; // so that the same files can be picked again
        }}
      />
    </>
  );
}
