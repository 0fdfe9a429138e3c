"""jobs/sliding-windows.ts in PyFlink, on the cluster at --port. Each sink subtask appends its totals to --report."""

import argparse
import json
import sys

from pyflink.common import Configuration, Duration, Time, Types, WatermarkStrategy
from pyflink.common.watermark_strategy import TimestampAssigner
from pyflink.datastream import AggregateFunction, FilterFunction, StreamExecutionEnvironment, WindowFunction
from pyflink.datastream.connectors.number_seq import NumberSequenceSource
from pyflink.datastream.window import SlidingEventTimeWindows
from pyflink.java_gateway import get_gateway

START = 1_700_000_000_000
EVENTS_PER_MILLISECOND = 100
DISORDER = 500
BITS = 0xFFFFFFFF
READING = Types.TUPLE([Types.INT(), Types.LONG(), Types.INT()])


def mix(seed, value):
    """As in jobs/hash.ts, but without a sign."""
    state = ((seed ^ (seed >> 15)) * 0x2C1B3C6D + value) & BITS
    state = ((state ^ (state >> 16)) * 0x85EBCA6B) & BITS
    state = ((state ^ (state >> 13)) * 0xC2B2AE35) & BITS
    return state ^ (state >> 16)


def draw(seed, index, bound):
    return (mix(seed, index) >> 1) % bound


class TimeOfReading(TimestampAssigner):
    def extract_timestamp(self, reading, previous):
        return reading[1]


class Sum(AggregateFunction):
    def create_accumulator(self):
        return 0

    def add(self, reading, total):
        return total + reading[2]

    def get_result(self, total):
        return total

    def merge(self, a, b):
        return a + b


class Finish(WindowFunction):
    def apply(self, sensor, window, sums):
        yield sensor, window.end, next(iter(sums))


class Checksum(FilterFunction):
    """PyFlink has no sinks in Python."""

    def __init__(self, path):
        self.path = path
        self.records = 0
        self.checksum = 0

    def filter(self, total):
        self.records += 1
        self.checksum = (self.checksum + mix(mix(total[0], total[1]), total[2])) & BITS
        return False

    def close(self):
        with open(self.path, "a") as report:
            report.write(json.dumps({"records": self.records, "checksum": self.checksum}) + "\n")


def main():
    parser = argparse.ArgumentParser()
    for name, kind in {"port": int, "size": int, "subtasks": int, "mode": str, "report": str}.items():
        parser.add_argument(f"--{name}", type=kind, required=True)
    args = parser.parse_args()
    subtasks, share = args.subtasks, args.size // args.subtasks

    def reading(index):
        time = START + (index % share) * subtasks // EVENTS_PER_MILLISECOND - draw(3, index, DISORDER)
        return draw(1, index, 10_000), time, draw(2, index, 100)

    configuration = Configuration()
    for key, value in {
        "execution.target": "remote",
        "execution.attached": "true",
        "rest.address": "127.0.0.1",
        "rest.port": args.port,
        "parallelism.default": subtasks,
        "pipeline.object-reuse": "true",
        "execution.buffer-timeout.enabled": "false",
        "restart-strategy.type": "none",
        "python.executable": sys.executable,
        "python.execution-mode": args.mode,
        "python.fn-execution.bundle.size": 100_000,
        "python.state.cache-size": 1_000_000,
    }.items():
        configuration.set_string(key, str(value))

    # The usual factory would start a cluster of its own.
    in_java = get_gateway().jvm.org.apache.flink.streaming.api.environment.StreamExecutionEnvironment
    env = StreamExecutionEnvironment(in_java(configuration._j_configuration))
    disorder = WatermarkStrategy.for_bounded_out_of_orderness(Duration.of_millis(DISORDER))
    indexes = NumberSequenceSource(0, args.size - 1)
    (
        env.from_source(indexes, WatermarkStrategy.no_watermarks(), "Sequence", Types.LONG())
        .map(reading, READING)
        .assign_timestamps_and_watermarks(disorder.with_timestamp_assigner(TimeOfReading()))
        .key_by(lambda event: event[0], Types.INT())
        .window(SlidingEventTimeWindows.of(Time.seconds(10), Time.seconds(2)))
        .aggregate(Sum(), Finish(), Types.INT(), READING)
        .filter(Checksum(args.report))
        .print()
    )
    env.execute()


main()
