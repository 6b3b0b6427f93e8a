minigo_layer(minigo_events)
