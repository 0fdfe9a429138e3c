// Manifests travel as the bytes of their files, checksum and all.

import { type Manifest, memoryStorage, putDocument, readDocument, readText } from '@millrace/runtime/hosting';

const NAME = 'the manifest to start from';

export async function manifestToBytes(manifest: Manifest): Promise<Buffer> {
  const storage = memoryStorage();
  await putDocument(storage, NAME, manifest);
  return Buffer.from((await readText(storage, NAME))!);
}

export async function manifestFrom(bytes: Buffer): Promise<Manifest | undefined> {
  const storage = memoryStorage();
  if (bytes.length > 0) await storage.put(NAME, bytes.toString());
  return readDocument<Manifest>(storage, NAME);
}
