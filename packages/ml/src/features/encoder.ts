import { countOf, type Encoding, type OneHot, type Products, type Scaling } from './encoding.ts';
import { type Category, categoryOf, positionsOf, readNumbers, show } from './fields.ts';

/** A record's categories begin at `at`, one for each one-hot stage. */
type Apply = (features: Float64Array, categories: readonly Category[], at: number) => void;

/** Both methods give the same array each time, with new contents. */
export class Encoder {
  private readonly encoding: Encoding;
  private readonly features: Float64Array;
  private readonly numberCount: number;
  private readonly categoryFields: string[] = [];
  private readonly stages: readonly Apply[];

  constructor(encoding: Encoding) {
    this.encoding = encoding;
    this.features = new Float64Array(encoding.names.length);
    let width = (this.numberCount = countOf(encoding.widths));
    this.stages = encoding.stages.map((stage) => {
      if (stage.kind === 'scale') return scaling(stage);
      const first = width;
      width += stage.kind === 'products' ? stage.factors.length : stage.categories.length;
      if (stage.kind === 'products') return products(stage, first, encoding.names);
      return oneHot(stage, first, this.categoryFields.push(stage.field) - 1);
    });
  }

  ofRecord(record: unknown): Float64Array {
    readNumbers(record, this.encoding.fields, this.encoding.widths, this.features, 0);
    const categories = this.categoryFields.map((field) => categoryOf(record, field));
    return this.applyStages(categories, 0);
  }

  /** Of fields that have been read before. */
  ofRow(numbers: Float64Array, row: number, categories: readonly Category[], categoriesAt: number): Float64Array {
    const { features, numberCount } = this;
    for (let i = 0, at = row * numberCount; i < numberCount; i++) features[i] = numbers[at + i];
    return this.applyStages(categories, categoriesAt);
  }

  private applyStages(categories: readonly Category[], at: number): Float64Array {
    for (let i = 0; i < this.stages.length; i++) this.stages[i](this.features, categories, at);
    return this.features;
  }
}

function scaling(stage: Scaling): Apply {
  const [offsets, scales] = [Float64Array.from(stage.offsets), Float64Array.from(stage.scales)];
  return (features) => {
    for (let i = 0; i < offsets.length; i++) features[i] = (features[i] - offsets[i]) / scales[i];
  };
}

function products({ factors }: Products, first: number, names: readonly string[]): Apply {
  const pairs = Int32Array.from(factors.flat());
  return (features) => {
    for (let i = 0, at = first; i < pairs.length; i += 2, at++) {
      features[at] = features[pairs[i]] * features[pairs[i + 1]];
      if (!Number.isFinite(features[at])) throw new Error(`${names[at]} overflows. Put a scaler before polynomial()`);
    }
  };
}

function oneHot({ field, categories, unknown }: OneHot, first: number, place: number): Apply {
  const positions = positionsOf(categories);
  return (features, values, at) => {
    features.fill(0, first, first + categories.length);
    const position = positions.get(values[at + place]);
    if (position !== undefined) features[first + position] = 1;
    else if (unknown === 'fail') {
      throw new Error(
        `"${field}" has the unknown category ${show(values[at + place])}. To give such records zeros, ` +
          `fit with oneHot('${field}', { unknown: 'ignore' })`,
      );
    }
  };
}
