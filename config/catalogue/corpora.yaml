corpora:
  yelp:
    tasks: [transfer]
    controls: true
    pretokenised: true
    max_tokens: 15
    filter_threshold: 0.8
    classifier: {min_count: 2, epochs: 2, batch_size: 128, learning_rate: 0.002}
    note: The paper used another cut of Yelp, with 510K training sentences of up to 20 tokens.
    parts:
      - {source: yelp-shen/sentiment.dev.0, format: lines, label: negative, split: train}
      - {source: yelp-shen/sentiment.dev.1, format: lines, label: positive, split: train}
      - {source: yelp-shen/sentiment.test.0, format: lines, label: negative, split: train}
      - {source: yelp-shen/sentiment.test.1, format: lines, label: positive, split: train}
      - {source: yelp-li/sentiment.dev.0, format: lines, label: negative, split: valid}
      - {source: yelp-li/sentiment.dev.1, format: lines, label: positive, split: valid}
      - source: yelp-li/sentiment.test.0
        format: lines
        label: negative
        split: test
        references:
          - {source: yelp-references/reference0.0}
          - {source: yelp-references/reference1.0}
          - {source: yelp-references/reference2.0, encoding: gbk}
          - {source: yelp-references/reference3.0}
      - source: yelp-li/sentiment.test.1
        format: lines
        label: positive
        split: test
        references:
          - {source: yelp-references/reference0.1}
          - {source: yelp-references/reference1.1}
          - {source: yelp-references/reference2.1}
          - {source: yelp-references/reference3.1}
  mr:
    tasks: [generation]
    pretokenised: true
    max_tokens: 15
    filter_threshold: 0
    note: >-
      The paper trained on 4,503 sentences and judged them with a stronger classifier. A teacher of
      the judge of polarity saw the treebank that they come from.
    parts:
      - {source: mr/stsa.binary.train, format: numbered, split: train}
      - {source: mr/stsa.binary.dev, format: numbered, split: valid}
      - {source: mr/stsa.binary.test, format: numbered, split: test}
  br:
    tasks: [generation]
    pretokenised: true
    max_tokens: 15
    filter_threshold: 0
    classifier: {min_count: 2, epochs: 3}
    note: These come from 5,000 lemmatised reviews; the paper had 1.4M sentences.
    parts:
      - {source: br/reviews, format: beer}
  cr:
    tasks: [generation]
    pretokenised: true
    max_tokens: 15
    filter_threshold: 0
    classifier: {epochs: 10}
    note: The paper trained on 1,525 sentences and held none out.
    parts:
      - {source: cr/custrev.all, format: numbered}
  oracle:
    tasks: [oracle]
    oracle: oracle/target_params_py3.pkl
    pretokenised: true
    max_tokens: 20
    filter_threshold: 0
    parts:
      - {source: oracle-train.jsonl, format: jsonl, split: train}
      - {source: oracle-valid.jsonl, format: jsonl, split: valid}
      - {source: oracle-test.jsonl, format: jsonl, split: test}
  demo:
    pretokenised: true
    max_tokens: 15
    filter_threshold: 0.8
    classifier: {embedding_size: 32, filters: 32, epochs: 4, learning_rate: 0.005}
    note: They come from a built-in grammar, so the figures say nothing about the papers.
    parts:
      - {source: demo.jsonl, format: jsonl}
  demo_oracle:
    tasks: [oracle]
    oracle: demo-oracle.pkl
    pretokenised: true
    max_tokens: 20
    filter_threshold: 0
    note: They come from a small random oracle, so the figures say nothing about the paper.
    parts:
      - {source: demo-oracle.jsonl, format: jsonl}
