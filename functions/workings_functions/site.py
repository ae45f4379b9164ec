from workings.surfaces.http.discovery import add_discovery
from workings.surfaces.http.gateway import Gateway
from workings_functions.page import add_page

handler = Gateway()
add_discovery(handler)
add_page(handler)
