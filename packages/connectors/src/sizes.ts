export { formatSize, type Size, toBytes } from '@millrace/core';
