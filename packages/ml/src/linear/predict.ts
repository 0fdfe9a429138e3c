import type { Category } from '../features/fields.ts';
import type { Classification, LinearModel, Margins, Regression } from '../model.ts';
import { dot, indexOfGreatest } from '../numerics.ts';
import { softmax } from './losses.ts';

type Prediction = Regression | Classification<Category> | Margins<Category>;

export function linearPredictor(model: LinearModel): (features: Float64Array) => Prediction {
  const { algorithm, classes, intercepts } = model;
  const rows = model.coefficients.map((row) => Float64Array.from(row));
  return (features) => {
    const scores = rows.map((row, at) => intercepts[at] + dot(row, features));
    if (!scores.every(Number.isFinite)) throw new Error('The features are too large: the prediction overflows');
    if (algorithm === 'linearRegression') return { prediction: scores[0] };
    if (rows.length === 1) scores.unshift(algorithm === 'linearSvm' ? -scores[0] : 0);
    const prediction = classes[indexOfGreatest(scores)];
    if (algorithm === 'linearSvm') return { prediction, margins: scores };
    softmax(scores, scores);
    return { prediction, probabilities: scores };
  };
}
