//! Trees, and graphs that are connected, acyclic or simple.

use super::*;

grammar! {
    /// What is said of a graph. `Context::graph` says which arguments make it.
    graph_statement -> Formula {
        "GRAPH | The edges described by a and b will form a tree."
        means "tree(vertices 0..n-1, edges a[i]-b[i])"
        [(graph: graph) (says: graph_predicate)] => says(&graph),

        "GRAPH | There will be no self-loops or multiple edges."
        means "a[i] != b[i]; distinct((a[i], b[i])); to be safe: distinct({a[i], b[i]})"
        ["there be no" (flaws: flaws) "in_graph?" (c: context)] => c.graph(&[])?.lacks(&flaws),

        "GRAPH | No road will connect a town to itself." means "a[i] != b[i]"
        ["no edge connect|go_from|lead_from a? vertex to|with itself" (c: context)]
            => c.graph(&[])?.lacks(&[Flaw::Loop]),

        "GRAPH | Each road will connect two different towns." means "a[i] != b[i]"
        ["each edge connect two|a_pair_of distinct vertex" (c: context)]
            => c.graph(&[])?.lacks(&[Flaw::Loop]),

        "GRAPH | There will be at most one road between any two towns."
        means "distinct((a[i], b[i])); to be safe: distinct({a[i], b[i]})"
        ["there be at_most|no_greater_than one direct? edge between|connect any|each|a? two|pair_of distinct? vertex"
            (c: context)]
            => c.graph(&[])?.lacks(&[Flaw::RepeatedEdge]),

        "GRAPH | Each pair of towns will be connected by at most one road."
        means "distinct((a[i], b[i])); to be safe: distinct({a[i], b[i]})"
        ["each|any two|pair_of|unordered_pair_of distinct? vertex be directly? connected by"
            "at_most|no_greater_than one direct? edge" (c: context)]
            => c.graph(&[])?.lacks(&[Flaw::RepeatedEdge]),

        "GRAPH | For any two towns, there will be at most one road connecting them."
        means "distinct((a[i], b[i])); to be safe: distinct({a[i], b[i]})"
        ["for|between each|any two|pair_of distinct? vertex there be at most one direct? edge connect_them|between_them?"
            (c: context)]
            => c.graph(&[])?.lacks(&[Flaw::RepeatedEdge]),

        "GRAPH | No two roads will connect the same pair of towns." means "distinct((a[i], b[i])); to be safe: distinct({a[i], b[i]})"
        ["no two edge connect same two|pair_of vertex" (c: context)]
            => c.graph(&[])?.lacks(&[Flaw::RepeatedEdge]),

        "GRAPH | No pair of towns will be connected by more than one road."
        means "distinct((a[i], b[i])); to be safe: distinct({a[i], b[i]})"
        ["no two|pair_of vertex be directly? connected by greater than one direct? edge" (c: context)]
            => c.graph(&[])?.lacks(&[Flaw::RepeatedEdge]),

        "GRAPH | It will be possible to get from any town to any other town."
        means "connected(vertices 0..n-1, edges a[i]-b[i]); \
            to be safe: strongly_connected(vertices 0..n-1, edges a[i]->b[i])"
        ["it be possible to get|go|travel|walk|drive from any|each vertex to any|each other vertex?"
            (_by: along_edges) (c: context)]
            => c.graph(&[])?.is(&[GraphShape::Connected]),

        "GRAPH | There will be a path between any two towns."
        means "connected(vertices 0..n-1, edges a[i]-b[i]); \
            to be safe: strongly_connected(vertices 0..n-1, edges a[i]->b[i])"
        ["there be a|at_least_one path between any|each two|pair_of vertex" (c: context)]
            => c.graph(&[])?.is(&[GraphShape::Connected]),

        "GRAPH | Each town will be reachable from every other town."
        means "connected(vertices 0..n-1, edges a[i]-b[i]); \
            to be safe: strongly_connected(vertices 0..n-1, edges a[i]->b[i])"
        ["each vertex be reachable from each|any other vertex?" (_by: along_edges) (c: context)]
            => c.graph(&[])?.is(&[GraphShape::Connected]),

        "GRAPH | Each edge will appear at most once."
        means "distinct((a[i], b[i])); to be safe: distinct({a[i], b[i]})"
        ["each_edge_occur_at_most_once|no_edge_occur_greater_than_once|no_edge_be_given_greater_than_once|no_edge_occur_twice"
            (c: context)]
            => c.graph(&[])?.lacks(&[Flaw::RepeatedEdge]),

        "GRAPH | The directed graph will have no cycles."
        means "acyclic(vertices 0..n-1, edges a[i]->b[i])"
        ["directed graph" (graph: described)
            "be_acyclic|contain_no_cycles|not_contain_cycles|not_contain_any_cycles"]
            => graph.is(&[GraphShape::DirectedAcyclic]),

        "GRAPH | All edges will be distinct."
        means "distinct((a[i], b[i])); to be safe: distinct({a[i], b[i]})"
        ["each edge be pairwise? distinct" (c: context)]
            => c.graph(&[])?.lacks(&[Flaw::RepeatedEdge]),

        "GRAPH | All towns will be connected."
        means "connected(vertices 0..n-1, edges a[i]-b[i]); \
            to be safe: strongly_connected(vertices 0..n-1, edges a[i]->b[i])"
        ["each vertex be connected" (c: context)] => c.graph(&[])?.is(&[GraphShape::Connected]),

        "GRAPH | It will be possible to travel between any two towns."
        means "connected(vertices 0..n-1, edges a[i]-b[i]); \
            to be safe: strongly_connected(vertices 0..n-1, edges a[i]->b[i])"
        ["it be possible to get|go|travel|walk|drive between any|each two|pair_of vertex"
            (_by: along_edges) (c: context)]
            => c.graph(&[])?.is(&[GraphShape::Connected]),

        "GRAPH | It will be possible to reach any town from any other town."
        means "connected(vertices 0..n-1, edges a[i]-b[i]); \
            to be safe: strongly_connected(vertices 0..n-1, edges a[i]->b[i])"
        ["it be possible to reach any|each vertex from any|each other vertex?" (_by: along_edges)
            (c: context)]
            => c.graph(&[])?.is(&[GraphShape::Connected]),

        "GRAPH | There will be exactly one path between any two towns."
        means "tree(vertices 0..n-1, edges a[i]-b[i])"
        ["there be exactly_one|a_distinct simple? path between any|each two|pair_of vertex"
            (c: context)]
            => c.graph(&[])?.is(&[GraphShape::Tree]),

        "GRAPH | a and b will describe a tree with n vertices."
        means "tree(vertices 0..n-1, edges a[i]-b[i])"
        [(graph: graph) "be|form|represent|describe|define" (shapes: shape) "with|on" (n: term)
            "vertex"]
            => graph.is(&shapes).filter(|_| graph.vertices.split_constant() == n.term.split_constant()),

        "GRAPH | Any two towns will be connected by a path."
        means "connected(vertices 0..n-1, edges a[i]-b[i]); \
            to be safe: strongly_connected(vertices 0..n-1, edges a[i]->b[i])"
        ["each|any two|pair_of distinct? vertex be connected by a_path|some_path|a_sequence_of_edge" (c: context)]
            => c.graph(&[])?.is(&[GraphShape::Connected]),
    }

    along_edges -> () {
        "GRAPH | It will be possible to go from any town to any other town by using the roads."
        means "connected(vertices 0..n-1, edges a[i]-b[i]); \
            to be safe: strongly_connected(vertices 0..n-1, edges a[i]->b[i])"
        ["by? using|along|by|via|through|following a_series_of|a_sequence_of|one_or_greater|some? edge"]
            => Some(()),

        "GRAPH | It will be possible to go from any town to any other town."
        means "connected(vertices 0..n-1, edges a[i]-b[i]); \
            to be safe: strongly_connected(vertices 0..n-1, edges a[i]->b[i])"
        ["directly_or_indirectly?"] => Some(()),
    }

    graph_predicate -> GraphPredicate {
        "GRAPH | The edges will form a tree." means "tree(vertices 0..n-1, edges a[i]-b[i])"
        ["be|form|represent|describe|define|make|constitute" (shapes: shape)]
            => of_a_graph(move |graph| graph.is(&shapes)),

        "GRAPH | The graph will contain no cycles."
        means "acyclic(vertices 0..n-1, edges a[i]->b[i]); to be safe: forest(vertices 0..n-1, edges a[i]-b[i])"
        ["not_contain|contain_no|contain_neither|not_form any|a?" (flaws: flaws)]
            => of_a_graph(move |graph| graph.lacks(&flaws)),

        "GRAPH | The graph will be connected and will have no self-loops."
        means "connected(vertices 0..n-1, edges a[i]-b[i]); \
            to be safe: strongly_connected(vertices 0..n-1, edges a[i]->b[i]); a[i] != b[i]"
        [(one: graph_predicate) "and|and_it|," (other: graph_predicate)]
            => of_a_graph(move |graph| all([one(graph), other(graph)])),
    }

    /// The subject of such a statement.
    graph -> Graph {
        "GRAPH | The graph will be a tree." means "tree(vertices 0..n-1, edges a[i]-b[i])"
        ["given|described|input|resulting? undirected? graph|edge|edge_graph|graph_of_edge"
            "in_input|described_in_input|described_by_input|given_in_input|\
            described_in_statement|described_in_problem_statement|described_above?"
            (c: context)]
            => c.graph(&[]),

        "GRAPH | The graph defined by a and b will be connected."
        means "connected(vertices 0..n-1, edges a[i]-b[i]); \
            to be safe: strongly_connected(vertices 0..n-1, edges a[i]->b[i])"
        ["undirected? graph|edge|edge_graph described|represented|defined|given|specified by|in"
            (a: things) (c: context)]
            => c.graph(&a),

        "GRAPH | a and b will describe a tree." means "tree(vertices 0..n-1, edges a[i]-b[i])"
        [(a: things) "together?" (c: context)] => c.graph(&a),

        "GRAPH | The input will describe a tree." means "tree(vertices 0..n-1, edges a[i]-b[i])"
        ["input" (c: context)] => c.graph(&[]),

        "GRAPH | The edges (a[i], b[i]) will form a tree."
        means "tree(vertices 0..n-1, edges a[i]-b[i])"
        ["graph_with? edge (?" (from: indexed) "-?" (to: indexed) ")?" (c: context)]
            => c.graph(&[from.owner()?, to.owner()?]),
    }

    /// What may follow "the graph".
    described -> Graph {
        "GRAPH | The directed graph will be acyclic."
        means "acyclic(vertices 0..n-1, edges a[i]->b[i])"
        [(c: context)] => c.graph(&[]),

        "GRAPH | The directed graph described by a and b will be acyclic."
        means "acyclic(vertices 0..n-1, edges a[i]->b[i])"
        ["described|represented|defined|given by" (a: things) (c: context)] => c.graph(&a),
    }

    shape -> Vec<GraphShape> {
        "GRAPH | The roads will form a valid tree." means "tree(vertices 0..n-1, edges a[i]-b[i])"
        ["a valid? undirected|connected? tree"] => Some(vec![GraphShape::Tree]),

        "GRAPH | The graph will be a forest." means "forest(vertices 0..n-1, edges a[i]-b[i])"
        ["a forest"] => Some(vec![GraphShape::Forest]),

        "GRAPH | a and b will describe a directed acyclic graph."
        means "acyclic(vertices 0..n-1, edges a[i]->b[i])"
        ["a directed_acyclic_graph|acyclic_directed_graph|dag"]
            => Some(vec![GraphShape::DirectedAcyclic]),

        "GRAPH | The graph will be connected."
        means "connected(vertices 0..n-1, edges a[i]-b[i]); \
            to be safe: strongly_connected(vertices 0..n-1, edges a[i]->b[i])"
        [(shapes: shape_words)] => Some(shapes),

        "GRAPH | a and b will describe a connected graph."
        means "connected(vertices 0..n-1, edges a[i]-b[i]); \
            to be safe: strongly_connected(vertices 0..n-1, edges a[i]->b[i])"
        ["a" (shapes: shape_words) "undirected? graph"] => Some(shapes),

        "GRAPH | a and b will describe the edges of a tree."
        means "tree(vertices 0..n-1, edges a[i]-b[i])"
        ["edge of|in" (shapes: shape)] => Some(shapes),

        "GRAPH | a and b will describe a graph which is a tree."
        means "tree(vertices 0..n-1, edges a[i]-b[i])"
        ["a undirected? graph which|that be" (shapes: shape)] => Some(shapes),

        "GRAPH | The edges will form a connected graph with no self-loops."
        means "connected(vertices 0..n-1, edges a[i]-b[i]); \
            to be safe: strongly_connected(vertices 0..n-1, edges a[i]->b[i]); a[i] != b[i]"
        [(shapes: shape) "with_no|without" (flaws: flaws)]
            => Some(flaws.into_iter().map(GraphShape::Without).chain(shapes).collect()),

        "GRAPH | The edges will form a rooted tree."
        means "tree(vertices 0..n-1, edges a[i]-b[i]); to be safe: distinct(a); to be safe: distinct(b)"
        ["a valid? rooted tree"] => Some(vec![GraphShape::RootedTree]),

        "GRAPH | a and b will be the adjacency matrix of a tree."
        means "tree(vertices 0..n-1, edges a[i]-b[i])"
        ["adjacency matrix of" (shapes: shape)] => Some(shapes),
    }

    shape_words -> Vec<GraphShape> {
        "GRAPH | The network will be connected."
        means "connected(vertices 0..n-1, edges a[i]-b[i]); \
            to be safe: strongly_connected(vertices 0..n-1, edges a[i]->b[i])"
        [(shape: shape_word)] => Some(vec![shape]),

        "GRAPH | The graph will be connected and acyclic."
        means "tree(vertices 0..n-1, edges a[i]-b[i])"
        [(shape: shape_word) "and?" (rest: shape_words)] => Some([vec![shape], rest].concat()),
    }

    shape_word -> GraphShape {
        "GRAPH | The given graph will be connected."
        means "connected(vertices 0..n-1, edges a[i]-b[i]); \
            to be safe: strongly_connected(vertices 0..n-1, edges a[i]->b[i])"
        ["connected"] => Some(GraphShape::Connected),

        "GRAPH | The graph will be strongly connected."
        means "strongly_connected(vertices 0..n-1, edges a[i]->b[i])"
        ["strongly connected"] => Some(GraphShape::StronglyConnected),

        "GRAPH | The graph will be acyclic."
        means "acyclic(vertices 0..n-1, edges a[i]->b[i]); to be safe: forest(vertices 0..n-1, edges a[i]-b[i])"
        ["acyclic"] => Some(GraphShape::Acyclic),

        "GRAPH | The graph will be simple."
        means "a[i] != b[i]; distinct((a[i], b[i])); to be safe: distinct({a[i], b[i]})"
        ["simple"] => Some(GraphShape::Simple),
    }

    flaws -> Vec<Flaw> {
        "GRAPH | The graph will have no self-loops." means "a[i] != b[i]"
        [(flaw: flaw)] => Some(vec![flaw]),

        "GRAPH | The graph will have no self-loops and no repeated edges."
        means "a[i] != b[i]; distinct((a[i], b[i])); to be safe: distinct({a[i], b[i]})"
        [(flaw: flaw) "or|nor|and|and_no|no?" (rest: flaws)] => Some([vec![flaw], rest].concat()),

        "GRAPH | There will be no loops and no parallel edges."
        means "a[i] != b[i]; distinct((a[i], b[i])); to be safe: distinct({a[i], b[i]})"
        ["loops or|nor|and|and_no multiple|duplicate|parallel edge"]
            => Some(vec![Flaw::Loop, Flaw::RepeatedEdge]),
    }

    flaw -> Flaw {
        "GRAPH | There will be no self-loops." means "a[i] != b[i]"
        ["selfloop|selfloops|self_loops|self_loop"] => Some(Flaw::Loop),

        "GRAPH | There will be no multiple edges."
        means "distinct((a[i], b[i])); to be safe: distinct({a[i], b[i]})"
        ["multiple|duplicate|parallel edge"] => Some(Flaw::RepeatedEdge),

        "GRAPH | There will be no cycles."
        means "acyclic(vertices 0..n-1, edges a[i]->b[i]); to be safe: forest(vertices 0..n-1, edges a[i]-b[i])"
        ["cycle|cycles"] => Some(Flaw::Cycle),

        "GRAPH | The graph will contain no directed cycles."
        means "acyclic(vertices 0..n-1, edges a[i]->b[i])"
        ["directed cycle|cycles"] => Some(Flaw::DirectedCycle),
    }
}

type GraphPredicate = Rc<dyn Fn(&Graph) -> Option<Formula>>;

fn of_a_graph(predicate: impl Fn(&Graph) -> Option<Formula> + 'static) -> Option<GraphPredicate> {
    Some(Rc::new(predicate))
}
