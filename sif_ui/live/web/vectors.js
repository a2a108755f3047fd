// The linear algebra that the method needs. A vector is a Float64Array; a matrix is a list of them.

export function dot(x, y) {
  let sum = 0;
  for (let i = 0; i < x.length; i++) sum += x[i] * y[i];
  return sum;
}

export const norm = (x) => Math.sqrt(dot(x, x));

export const angleBetween = (x, y) => Math.acos(Math.max(-1, Math.min(1, dot(x, y) / (norm(x) * norm(y)))));

export const quantile = (values, share) => Float64Array.from(values).sort()[Math.round(share * (values.length - 1))];

// Σ amounts[i] * rows[i]
export function combine(rows, amounts) {
  const sum = new Float64Array(rows[0].length);
  for (let at = 0; at < rows.length; at++) {
    for (let i = 0, row = rows[at], amount = amounts[at]; i < sum.length; i++) sum[i] += amount * row[i];
  }
  return sum;
}

export const times = (x, amount) => combine([x], [amount]);

export const minus = (x, y) => combine([x, y], [1, -1]);

export const mean = (rows) => combine(rows, rows.map(() => 1 / rows.length));

// The first k right singular vectors of a matrix, with their energies s². Fewer if its rank is
// lower. Power iteration with deflation, on the n × n matrix X Xᵀ.
export function singular(rows, k) {
  const gram = rows.map(() => new Float64Array(rows.length));
  rows.forEach((x, i) => {
    for (let j = 0; j <= i; j++) gram[i][j] = gram[j][i] = dot(x, rows[j]);
  });
  const total = gram.reduce((sum, row, i) => sum + row[i], 0);
  const found = [];
  while (found.length < Math.min(k, rows.length)) {
    let left = Float64Array.from(rows, (_, i) => 2 + Math.sin((i + 1) * (found.length + 1.7)));
    let energy = 0;
    for (let step = 0, turn = 1; step < 5000 && turn > 1e-7; step++) {
      const next = combine(gram, left);
      energy = norm(next);
      if (energy <= 1e-12 * total) return found;
      turn = norm(combine([next, left], [1 / energy, -1]));
      left = times(next, 1 / energy);
    }
    const direction = combine(rows, left);
    found.push({ direction: times(direction, 1 / norm(direction)), energy });
    gram.forEach((row, i) => (gram[i] = combine([row, left], [1, -energy * left[i]])));
  }
  return found;
}
