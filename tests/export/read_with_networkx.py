"""Reads the format that the argument names from standard input, and prints what NetworkX found as JSON."""

import json
import sys

import networkx


def main() -> None:
    if sys.argv[1] == "graphml":
        graph = networkx.read_graphml(sys.stdin.buffer, force_multigraph=True)
    else:
        graph = networkx.node_link_graph(json.load(sys.stdin), edges="edges")
    names = dict(graph.nodes(data="name"))
    nodes = [{**node, "parent": names.get(node.get("parent"))} for _, node in graph.nodes(data=True)]
    edges = [{**edge, "from": names[source], "to": names[target]} for source, target, edge in graph.edges(data=True)]
    json.dump({"directed": graph.is_directed(), "nodes": nodes, "edges": edges}, sys.stdout)


main()
