export const quantile = (values: ArrayLike<number>, fraction: number): number =>
  Float64Array.from(values).sort()[Math.floor(fraction * (values.length - 1))] ?? 0;
