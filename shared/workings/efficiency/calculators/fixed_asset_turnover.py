from workings.efficiency.calculators._single_ratio import turnover

CALCULATOR = turnover(
    "fixed_asset_turnover",
    summary="Sales earned by each unit of property, plant and equipment.",
    use_when="Use it for a business that depends on its plant.",
    not_when="For all assets use asset-turnover.",
)
