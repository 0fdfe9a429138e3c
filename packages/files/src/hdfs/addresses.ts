import { UsageError } from '@millrace/core';
import { splitUrl } from '../paths.ts';

const VARIABLE = 'WEBHDFS_ADDRESSES';

/** Where the NameNodes behind a path's root answer HTTP. The ports that are assumed are Hadoop 3's. */
export function addressesOf(root: string, setting = process.env[VARIABLE] ?? ''): string[] {
  const { scheme, authority } = splitUrl(root);
  const named = setting
    .split(/[;\s]+/)
    .filter(Boolean)
    .map(toEntry);
  const [, host, port] = /^(.*?)(:\d+)?$/.exec(authority)!;
  const usual = {
    // Its port is for Hadoop's own protocol.
    hdfs: `http://${host}:9870`,
    webhdfs: `http://${host}${port ?? ':9870'}`,
    swebhdfs: `https://${host}${port ?? ':9871'}`,
  }[scheme]!;
  return new Map(named).get(authority) ?? [usual];
}

function toEntry(text: string): [string, string[]] {
  const [, name, list = ''] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  const urls = list.split(',');
  if (urls.every((url) => /^https?:\/\/[^@?#]+$/.test(url) && URL.canParse(url)))
    return [name, urls.map((url) => url.replace(/\/+$/, ''))];
  throw new UsageError(
    `${VARIABLE} must be like warehouse=http://one:9870,http://two:9870, with a semicolon before any further name`,
  );
}
