INPUTS = ["ids", "shapes", "firsts"]
OUTPUTS = ["pos", "tags", "arcs", "relations", "senses", "flags", "pointers"]
