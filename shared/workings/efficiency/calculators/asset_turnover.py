from workings.efficiency.calculators._single_ratio import turnover

CALCULATOR = turnover(
    "asset_turnover",
    summary="Sales earned by each unit of total assets.",
    use_when="Use it to see how hard the whole asset base works.",
    not_when="For plant and equipment alone use fixed-asset-turnover.",
)
