// Calls Surefoot and another Rust library.

#include <surefoot.h>

uint32_t neighbour_catches(void);

int main(void) {
    SurefootGraphOptions options;
    SurefootGraph graph;
    return surefoot_graph_options_default(&options, sizeof options) || surefoot_graph_create(&options, &graph) ||
           !neighbour_catches() || surefoot_graph_destroy(graph);
}
