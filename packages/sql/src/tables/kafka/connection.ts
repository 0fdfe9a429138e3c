// The options under 'properties.', as Kafka's Java clients name them.

import { readFileSync } from 'node:fs';
import type { KafkaConnectionOptions, KafkaSasl, KafkaTls } from '@millrace/connectors/kafka';
import { type Options, revealed } from '../options.ts';

const TUNING =
  `acks allow.auto.create.topics auto.commit.interval.ms batch.size buffer.memory check.crcs client.dns.lookup
  client.id.prefix client.rack connections.max.idle.ms default.api.timeout.ms delivery.timeout.ms enable.auto.commit
  enable.idempotence fetch.max.bytes fetch.max.wait.ms fetch.min.bytes heartbeat.interval.ms linger.ms max.block.ms
  max.in.flight.requests.per.connection max.partition.fetch.bytes max.poll.interval.ms max.poll.records max.request.size
  metadata.max.age.ms partition.discovery.interval.ms receive.buffer.bytes reconnect.backoff.max.ms reconnect.backoff.ms
  register.consumer.metrics retries retry.backoff.ms send.buffer.bytes session.timeout.ms ssl.enabled.protocols
  ssl.endpoint.identification.algorithm ssl.protocol`.split(/\s+/);

/** The function reads the secrets and the certificates, which are needed only where the job runs. */
export function connectionOf(properties: Options): () => KafkaConnectionOptions {
  const brokers = properties.required('bootstrap.servers');
  const protocol =
    properties.oneOf('security.protocol', ['PLAINTEXT', 'SSL', 'SASL_PLAINTEXT', 'SASL_SSL']) ?? 'PLAINTEXT';
  const [clientId, requestTimeout] = [properties.text('client.id'), properties.count('request.timeout.ms', 1)];
  const [tls, sasl] = [tlsOf(properties), saslOf(properties, protocol.startsWith('SASL'))];
  properties.ignore(...TUNING);
  return () => ({
    brokers,
    clientId,
    requestTimeout,
    tls: protocol.endsWith('SSL') ? tls() : undefined,
    sasl: sasl?.(),
  });
}

function saslOf(properties: Options, isUsed: boolean): (() => KafkaSasl) | undefined {
  if (!isUsed) return void properties.ignore('sasl.mechanism', 'sasl.jaas.config');
  const mechanism =
    properties.oneOf('sasl.mechanism', ['PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512']) ??
    properties.lacks('sasl.mechanism');
  const config = properties.required('sasl.jaas.config');
  return () => {
    const settings = [
      ...revealed(config).matchAll(/(\w+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|([^\s;]+))/g),
    ];
    const valueOf = (name: string): string => {
      const found =
        settings.find(([, key]) => key === name) ?? properties.fail('sasl.jaas.config', `has no ${name}="…"`);
      return revealed((found[2] ?? found[3] ?? found[4]).replace(/\\(.)/g, '$1'));
    };
    return { mechanism, username: valueOf('username'), password: valueOf('password') };
  };
}

function tlsOf(properties: Options): () => KafkaTls {
  const ssl = properties.within('ssl.');
  const [trusted, own] = [ssl.text('truststore.location'), ssl.text('keystore.location')];
  const [ca, cert, key] = ['truststore.certificates', 'keystore.certificate.chain', 'keystore.key'].map((name) =>
    ssl.text(name),
  );
  const [keyPassword, storePassword] = [ssl.text('key.password'), ssl.text('keystore.password')];
  const types = { trusted: ssl.text('truststore.type'), own: ssl.text('keystore.type') };
  ssl.ignore('truststore.password');
  if (trusted !== undefined && types.trusted !== 'PEM')
    ssl.fail(
      'truststore.location',
      "must be a PEM file, with 'properties.ssl.truststore.type' = 'PEM'. keytool -exportcert -rfc makes one",
    );
  if (own !== undefined && types.own !== 'PEM' && types.own !== 'PKCS12')
    ssl.fail(
      'keystore.location',
      "must be a PEM or a PKCS12 file, as 'properties.ssl.keystore.type' says. keytool -importkeystore makes one",
    );

  function contentsOf(option: string, path: string | undefined): Buffer | undefined {
    try {
      return path === undefined ? undefined : readFileSync(path);
    } catch (error) {
      ssl.fail(option, `cannot be read: ${(error as Error).message}`);
    }
  }

  return () => {
    const [authorities, store] = [
      contentsOf('truststore.location', trusted) ?? ca,
      contentsOf('keystore.location', own),
    ];
    if (types.own === 'PKCS12') return { ca: authorities, pfx: store, passphrase: revealed(storePassword) };
    return { ca: authorities, cert: store ?? cert, key: store ?? revealed(key), passphrase: revealed(keyPassword) };
  };
}
