import { setMaxListeners } from 'node:events';
import { BrokerConnection, type Versions } from './connection.ts';
import { errorForCode, PassingError } from './errors.ts';
import { type KafkaLibrary, loadKafkaLibrary } from './library.ts';
import { type TopicMetadata, toTopicMetadata } from './metadata.ts';
import { type Address, type ConnectionSettings, describeAddress } from './options.ts';
import { Retries } from './retries.ts';

const COORDINATOR_TYPES = { group: 0, transaction: 1 };
const BETWEEN_WARNINGS_MS = 1000;

/** The connections to one cluster, made as they are needed, and what is known of its leaders and coordinators. */
export class KafkaClient {
  readonly kafka: KafkaLibrary;
  readonly settings: ConnectionSettings;
  private readonly warn: (message: string) => void;
  private readonly closing = new AbortController();
  private readonly connections = new Map<string, BrokerConnection>();
  private readonly knownTopics = new Map<string, Promise<TopicMetadata>>();
  private readonly coordinators = new Map<string, Address>();
  /** Whom to ask about the cluster. The last that answered comes first. */
  private candidates: readonly Address[];
  private hasBeenReached = false;
  private warnedAt = -Infinity;

  /** Loads the library, and connects to nothing yet. `closedBy` takes the place of a call of `close`. */
  static async create(
    settings: ConnectionSettings,
    warn: (message: string) => void = () => {},
    closedBy?: AbortSignal,
  ): Promise<KafkaClient> {
    const client = new KafkaClient(await loadKafkaLibrary(), settings, warn);
    closedBy?.throwIfAborted();
    closedBy?.addEventListener('abort', () => client.close());
    return client;
  }

  private constructor(kafka: KafkaLibrary, settings: ConnectionSettings, warn: (message: string) => void) {
    this.kafka = kafka;
    this.settings = settings;
    this.warn = warn;
    this.candidates = settings.brokers;
    setMaxListeners(0, this.closing.signal);
  }

  /** Aborted by `close`. */
  get signal(): AbortSignal {
    return this.closing.signal;
  }

  /**
   * One try. The answer's error codes are the caller's to read. Each `lane` has a connection of its own to each broker,
   * so that a request does not queue behind a slow one; within a lane, requests keep their order.
   */
  async send<Args extends unknown[], Response>(
    broker: Address,
    versions: Versions<Args, Response>,
    args: NoInfer<Args>,
    lane = '',
  ): Promise<Response> {
    this.signal.throwIfAborted();
    const key = `${describeAddress(broker)} ${lane}`;
    let connection = this.connections.get(key);
    if (!connection || connection.isBroken)
      this.connections.set(key, (connection = new BrokerConnection(this.kafka, this.settings, broker)));
    return connection.send(versions, args);
  }

  /** One try at each broker in turn, until one answers. */
  async sendToAny<Args extends unknown[], Response>(
    versions: Versions<Args, Response>,
    args: NoInfer<Args>,
  ): Promise<Response> {
    let firstError: unknown;
    for (const broker of this.candidates) {
      try {
        const response = await this.send(broker, versions, args, 'cluster');
        this.candidates = distinct([broker, ...this.candidates]);
        this.hasBeenReached = true;
        return response;
      } catch (error) {
        if (!(error instanceof PassingError)) throw error;
        firstError ??= error;
      }
    }
    throw firstError;
  }

  /** Asks afresh about these topics, or those that match and that the user may see. It never creates one. */
  async describeTopics(names: readonly string[] | RegExp): Promise<(TopicMetadata | Error)[]> {
    const { metadataV12, metadataV10, metadataV7 } = this.kafka;
    const versions = [metadataV12.api, metadataV10.api, metadataV7.api] as (typeof metadataV12.api)[];
    const { brokers, topics } = await this.sendToAny(versions, [names instanceof RegExp ? null : [...names], false]);
    const addresses = new Map(brokers.map(({ nodeId, host, port }) => [nodeId, { host, port }]));
    this.candidates = distinct([this.candidates[0], ...addresses.values(), ...this.settings.brokers]);
    const cluster = this.settings.brokers.map(describeAddress).join(',');
    return topics
      .filter(({ name, isInternal }) => !(names instanceof RegExp) || (!isInternal && name!.search(names) >= 0))
      .sort((a, b) => (a.name! < b.name! ? -1 : 1))
      .map((topic) => toTopicMetadata(this.kafka, topic, addresses, cluster));
  }

  /** Remembered until `forget`. */
  topic(name: string): Promise<TopicMetadata> {
    let known = this.knownTopics.get(name);
    if (!known) {
      known = this.describeTopics([name]).then(([topic]) => (topic instanceof Error ? Promise.reject(topic) : topic));
      known.catch(() => this.knownTopics.delete(name));
      this.knownTopics.set(name, known);
    }
    return known;
  }

  async leaderOf(topic: string, partition: number): Promise<Address> {
    const leader = (await this.topic(topic)).partitions[partition]?.leader;
    if (!leader) throw new PassingError(`Partition ${partition} of the Kafka topic "${topic}" has no leader`);
    return leader;
  }

  /** The broker in charge of a consumer group or a transactional id. Remembered until `forget`. */
  async coordinatorOf(type: keyof typeof COORDINATOR_TYPES, id: string): Promise<Address> {
    return (await this.coordinatorsOf(type, [id]))[0];
  }

  /** More than one id takes Kafka 3.0. */
  async coordinatorsOf(type: keyof typeof COORDINATOR_TYPES, ids: readonly string[]): Promise<Address[]> {
    const known = ids.map((id) => this.coordinators.get(`${type} ${id}`));
    if (known.every((address) => address !== undefined)) return known;
    const { api } = ids.length > 1 ? this.kafka.findCoordinatorV4 : this.kafka.findCoordinatorV2;
    const { coordinators } = await this.sendToAny(api, [COORDINATOR_TYPES[type], [...ids]]);
    return ids.map((id) => {
      // The older version does not repeat the id.
      const { errorCode, host, port } = coordinators.find(({ key }) => key === id || key === '')!;
      if (errorCode !== 0) throw errorForCode(this.kafka, errorCode, `use the ${type} id "${id}"`);
      this.coordinators.set(`${type} ${id}`, { host, port });
      return { host, port };
    });
  }

  /** Leaders and coordinators are looked up again when next needed. */
  forget(): void {
    this.knownTopics.clear();
    this.coordinators.clear();
  }

  /** Repeats `attempt` while it throws a `PassingError`, for up to `retryFor`, with fresh leaders and coordinators. */
  async retrying<Result>(attempt: () => Promise<Result>): Promise<Result> {
    for (let retries: Retries | undefined; ; this.forget()) {
      try {
        return await attempt();
      } catch (error) {
        await (retries ??= this.startRetries()).after(error, this.signal);
      }
    }
  }

  /** A cluster that has never answered is not waited for: its address is most likely wrong. */
  startRetries(): Retries {
    return new Retries(this.hasBeenReached ? this.settings.retryFor : 0, (message) => {
      // One broker's outage hits hundreds of partitions at once.
      if (performance.now() - this.warnedAt < BETWEEN_WARNINGS_MS) return;
      this.warnedAt = performance.now();
      this.warn(message);
    });
  }

  /** Whatever is pending fails. */
  close(): void {
    this.closing.abort();
    for (const connection of this.connections.values()) connection.close();
    this.connections.clear();
  }
}

function distinct(addresses: readonly Address[]): Address[] {
  return [...new Map(addresses.map((address) => [describeAddress(address), address])).values()];
}
