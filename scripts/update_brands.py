# /// script
# dependencies = ["faker", "wordfreq"]
# ///
"""Write the table of shops' brands from OpenStreetMap's name-suggestion-index.

npm pack name-suggestion-index
uv run scripts/update_brands.py name-suggestion-index-*.tgz
"""

import json
import re
import sys
import tarfile
import textwrap
import unicodedata
from collections import defaultdict
from importlib import import_module
from pathlib import Path

from wordfreq import zipf_frequency

TABLE = Path(__file__).parents[1] / "shared/workings/savings/data/map_brands.toml"
# English-speaking countries and western Europe, with the index's codes for the world, Europe and mainland France.
PLACES = "001 150 154 155 eu at au be ca ch de dk es fi fr fx gb ie is it lu nl no nz pt se us za"
LANGUAGES = ("en", "de", "fr", "es", "it", "nl", "pt", "sv")
LOCALES = "da_DK de_DE en_GB en_IE en_IN en_NZ en_US es_ES fr_FR it_IT nl_NL no_NO pl_PL pt_PT sv_SE"
WORD, EVERYDAY_WORD = 3, 4  # on the Zipf scale: once and ten times in a million words
SHORTEST = 5  # letters; a shorter name may be anybody's initials
KINDS = {
    "Housing": "storage_rental pest_control estate_agent plumber",
    "Utilities": "telecommunication",
    "Groceries": """supermarket convenience greengrocer butcher frozen_food health_food alcohol wine beverages cheese
        dairy seafood""",
    "Eating out": "restaurant fast_food cafe pub bar ice_cream bakery pastry",
    "Transport": """fuel charging_station car_wash car_sharing bicycle_rental parking vehicle_inspection car_repair
        car_parts tyres""",
    "Travel": "hotel motel hostel caravan_site travel_agency car_rental",
    "Health": """pharmacy dentist doctors clinic hospital optician hearing_aids medical_supply laboratory
        sample_collection physiotherapist fitness_centre""",
    "Insurance": "insurance",
    "Childcare and education": "childcare kindergarten prep_school language_school music_school driving_school",
    "Shopping": """appliance baby_goods bag bed bicycle books camera candles carpet chemist clothes computer cosmetics
        country_store craft department_store doityourself electronics fabric fashion_accessories florist furniture
        garden_centre gift hardware hifi household_linen houseware interior_decoration jewelry kitchen leather lighting
        musical_instrument outdoor paint party perfumery pet second_hand shoes sports stationery tiles toys
        variety_store video_games watches""",
    "Entertainment": "cinema theme_park bowling_alley amusement_arcade trampoline_park escape_game indoor_play ticket",
}


def plain(name: str) -> str:
    letters = "".join(x for x in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(x))
    return " ".join(re.sub(r"[-.,!/:()]", " ", re.sub("['’]", "", letters)).split()).removeprefix("the ")


def categories_by_brand(index: dict) -> dict[str, set[str]]:
    category_of = {kind: category for category, kinds in KINDS.items() for kind in kinds.split()}
    brands = defaultdict(set)
    for path, group in index["nsi"].items():
        tree, _, kind = path.split("/")
        for item in group["items"] if tree == "brands" and kind in category_of else ():
            places = {re.split("[-.]", str(place))[0] for place in item["locationSet"].get("include", ())}
            for tag in ("brand", "name") if places & set(PLACES.split()) else ():
                if re.fullmatch(r"[a-z0-9&+ ]*[a-z][a-z0-9&+ ]*", name := plain(item["tags"].get(tag, ""))):
                    brands[name].add(category_of[kind])
    return brands


def names_of_people() -> set[str]:
    providers = [import_module(f"faker.providers.person.{locale}").Provider for locale in LOCALES.split()]
    return {plain(name) for provider in providers for name in (*provider.first_names, *provider.last_names)}


def main(archive: str) -> None:
    with tarfile.open(archive) as package:
        index = json.load(package.extractfile("package/dist/json/nsi.min.json"))
        licence = package.extractfile("package/LICENSE.md").read().decode()
    people, lists = names_of_people(), defaultdict(list)
    for name, (category, *others) in sorted(categories_by_brand(index).items()):
        frequency = max(zipf_frequency(name, language) for language in LANGUAGES) if name.isalpha() else 0
        if others or len(name) < 3 or frequency >= EVERYDAY_WORD or people.issuperset(name.split()):
            continue
        is_unclear = frequency >= WORD or len(name.replace(" ", "")) < SHORTEST
        lists[category, "alone" if is_unclear else "names"].append(name)
    credit = (
        f"scripts/update_brands.py wrote this from name-suggestion-index {index['_meta']['version']} "
        "(https://github.com/osmlab/name-suggestion-index), whose licence follows. brands.toml explains the keys."
    )
    paragraphs = [credit, *licence.lstrip("# ").split("\n\n")]
    parts = ["\n#\n".join(textwrap.fill(each, 120, initial_indent="# ", subsequent_indent="# ") for each in paragraphs)]
    for category in KINDS:
        parts.append(f'\n["{category}"]')
        parts += [f'{key}.all = """\n{wrapped(lists[category, key])}"""' for key in ("names", "alone")]
    TABLE.write_text("\n".join(parts) + "\n", encoding="utf-8")


def wrapped(names: list[str]) -> str:
    return textwrap.fill(", ".join(name.replace(" ", "_") for name in names), 116).replace("_", " ")


if __name__ == "__main__":
    main(sys.argv[1])
