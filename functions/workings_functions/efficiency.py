from workings.surfaces.http.family import family_handler

handler = family_handler("efficiency")
