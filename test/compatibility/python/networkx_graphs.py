"""What NetworkX makes of a file of flights, as JSON. It also judges the labels that it is given."""

import json
import sys
from collections import Counter

import networkx as nx

flights, labels = sys.argv[1], json.loads(sys.argv[2])
routes = nx.MultiDiGraph()
with open(flights, encoding="utf-8") as lines:
    for flight in map(json.loads, lines):
        routes.add_edge(flight["origin"], flight["destination"], miles=flight["distance"])
simple = nx.Graph(routes)
short = nx.Graph()
short.add_nodes_from(routes)
short.add_edges_from((a, b) for a, b, miles in routes.edges(data="miles") if miles < 250)


def is_outvoted(airport):
    votes = Counter(labels[other] for other in short[airport])
    return votes[labels[airport]] < max(votes.values(), default=0)


communities = [{airport for airport in labels if labels[airport] == label} for label in set(labels.values())]
print(json.dumps({
    "ranks": nx.pagerank(routes, tol=1e-14, max_iter=1000),
    "weightedRanks": nx.pagerank(routes, alpha=0.6, weight="miles", tol=1e-14, max_iter=1000),
    "degrees": {airport: [routes.in_degree(airport), routes.out_degree(airport)] for airport in routes},
    "components": {airport: min(part) for part in nx.connected_components(short) for airport in part},
    "distances": nx.single_source_dijkstra_path_length(routes, "SFO", weight="miles"),
    "triangles": nx.triangles(simple),
    "outvoted": [airport for airport in short if is_outvoted(airport)],
    "modularity": nx.community.modularity(short, communities),
    "ownModularity": nx.community.modularity(short, nx.community.label_propagation_communities(short)),
}))
