/** It needs nothing but the server. */
export const EXAMPLE = `CREATE TEMPORARY TABLE orders (
  product INT, price DECIMAL(6, 2), placed TIMESTAMP(3), WATERMARK FOR placed AS placed
) WITH (
  'connector' = 'datagen', 'rows-per-second' = '20',
  'fields.product.min' = '1', 'fields.product.max' = '5',
  'fields.price.min' = '1', 'fields.price.max' = '100'
);

SELECT ELT(product, 'Apples', 'Bread', 'Cheese', 'Dates', 'Eggs') AS item,
       SUM(price) AS revenue, COUNT(*) AS sales
FROM orders
GROUP BY product;
`;
