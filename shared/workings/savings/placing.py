from workings.savings.interpret.placing import Placement, placement_of

__all__ = ["Placement", "placement_of"]
