minigo_layer(minigo_sched minigo_memory minigo_events Threads::Threads)
