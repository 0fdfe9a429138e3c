import {
  type Column,
  columnOf,
  type ColumnId,
  type Expression,
  type Field,
  isSameExpression,
  newField,
} from './expression.ts';
import { projected, type Relation } from './relation.ts';

/** Gathers expressions that a node needs as columns of its input. */
export class ColumnMaker {
  private readonly fields: Field[] = [];
  private readonly definitions = new Map<ColumnId, Expression>();

  columnFor(expression: Expression, name = `$f${this.fields.length}`): Column {
    if (expression.kind === 'column') return expression;
    let field = this.fields.find(({ id }) => isSameExpression(this.definitions.get(id)!, expression));
    if (!field) {
      this.fields.push((field = newField(name, expression.type)));
      this.definitions.set(field.id, expression);
    }
    return columnOf(field);
  }

  /** The input with those columns after its own. */
  addTo(input: Relation): Relation {
    return this.fields.length === 0 ? input : projected(input, [...input.fields, ...this.fields], this.definitions);
  }
}
