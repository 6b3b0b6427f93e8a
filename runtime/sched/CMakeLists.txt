minigo_layer(minigo_sched minigo_memory minigo_events minigo_fmt Threads::Threads)
