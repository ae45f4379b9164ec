from workings.surfaces.bulk.handler import answer_messages

handler = answer_messages
