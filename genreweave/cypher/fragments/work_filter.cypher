WITH * WHERE ($work IS NULL OR w.key = $work)
    AND ($genre IS NULL OR $genre IN [(w)-[:LABELLED]->(label) | label.name])
