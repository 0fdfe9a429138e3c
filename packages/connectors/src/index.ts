export { collectionSource } from './collection/collection-source.ts';
export { discard } from './discard/discard.ts';
export { textFileSource } from './file/text-file-source.ts';
export { printSink } from './print/print-sink.ts';
export { sequenceSource, type SequenceOptions } from './sequence/sequence-source.ts';
export { socketSource, type SocketOptions } from './socket/socket-source.ts';
