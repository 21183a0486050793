/** Unlike `Blob.text`, this reads UTF-16 too. */
export function readText(file: Blob): Promise<string> {
  return read(file, "readAsText");
}

export function readDataUrl(file: Blob): Promise<string> {
  return read(file, "readAsDataURL");
}

function read(file: Blob, method: "readAsText" | "readAsDataURL"): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(reader.error?.message));
    reader[method](file);
  });
}
