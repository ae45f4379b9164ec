// A cash release: each target beside its days, and a yearly saving only where there is a rate to give one.

export const releaseTargets = {
  fits: ({ schema }) => /^target_d[sip]o$/.test(schema.name),
  isAlwaysShown: true,
};

export const unpricedSaving = {
  fits: (result) => "cash_released" in result && !result.inputs.cost_of_capital_percent,
  place: "top",
  replaces: ["annual_financing_saving"],
  view: () => null,
};
