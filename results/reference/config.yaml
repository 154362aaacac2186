results: results
seeds:
- 0
- 1
- 2
device: auto
checkpoint_seconds: 60.0
archive_text: false
judges: true
judging:
  by_sentence: false
  required: true
ratings: ratings
title: SMAE and SentiGAN, rebuilt
build:
  corpora:
  - yelp
  - mr
  - br
  - cr
  - oracle
  systems: null
  tables: null
sampling:
  samples: 5000
  temperature: 1.0
  filtered: false
sweep: {}
sources:
  br/reviews:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/HKUST-KnowComp/DMSC/bf932265d9193d2a490c8a8416522472efe4d5be/data/beer/test
    sha256: 9eb6749aea93e3b8cf94116c7c3530a32c981085c7126394b5caf06cf75b274d
    git_blob: null
  cola/train.tsv:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/nyu-mll/CoLA-baselines/dd095d3646ed05a315280aaa8ed4ec84ba435b3e/acceptability_corpus/cola_public/raw/in_domain_train.tsv
    sha256: f320a10f92d3bce6b29152fde322a362eac39238e50d8de0c8815457fdf4fc12
    git_blob: null
  cr/custrev.all:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/harvardnlp/sent-conv-torch/d61ded09c99c0199d8c5bca946cd65864de2b296/data/custrev.all
    sha256: a3839a79bd3285177a07158c6104b49038a7a06ab2abe897734cde5d22e5e325
    git_blob: null
  imdb-revised/new_dev.tsv:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/acmi-lab/counterfactually-augmented-data/6f232a1d2a11462a30ce08fb4825b734ab30828e/sentiment/new/dev.tsv
    sha256: 69f559bfbf9eb2e0545d2d2f14482a699ec81f94e2bca110e4fa15670fdf78e6
    git_blob: null
  imdb-revised/new_test.tsv:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/acmi-lab/counterfactually-augmented-data/6f232a1d2a11462a30ce08fb4825b734ab30828e/sentiment/new/test.tsv
    sha256: 28d32ca405131d87ef095109cc1764d6e917a3df63584b2f16e9465020b7f29d
    git_blob: null
  imdb-revised/new_train.tsv:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/acmi-lab/counterfactually-augmented-data/6f232a1d2a11462a30ce08fb4825b734ab30828e/sentiment/new/train.tsv
    sha256: c9f65a2425e9aa358082040961d9d0e215fb8631b85242cbb410b82f9c62c0d4
    git_blob: null
  imdb-revised/orig_dev.tsv:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/acmi-lab/counterfactually-augmented-data/6f232a1d2a11462a30ce08fb4825b734ab30828e/sentiment/orig/dev.tsv
    sha256: d7b815d31ddc6eed7bdeb9dc78e18db88ebb22dd347cf72cc797791edfd7bab0
    git_blob: null
  imdb-revised/orig_test.tsv:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/acmi-lab/counterfactually-augmented-data/6f232a1d2a11462a30ce08fb4825b734ab30828e/sentiment/orig/test.tsv
    sha256: 35e8fab251220685ae47f95ef86bad1fd7fa0017a6ce4afe803ab18a71ff61ff
    git_blob: null
  imdb-revised/orig_train.tsv:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/acmi-lab/counterfactually-augmented-data/6f232a1d2a11462a30ce08fb4825b734ab30828e/sentiment/orig/train.tsv
    sha256: adccf2763b67ddbfbd4571b7ee96c9bb689e98c4295e779151148c014b2b1050
    git_blob: null
  mr/stsa.binary.dev:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/harvardnlp/sent-conv-torch/d61ded09c99c0199d8c5bca946cd65864de2b296/data/stsa.binary.dev
    sha256: 02fedc82855dbdcabe82c65ed1af6c6570788eaac51073cdb35ee8c7784426d1
    git_blob: null
  mr/stsa.binary.test:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/harvardnlp/sent-conv-torch/d61ded09c99c0199d8c5bca946cd65864de2b296/data/stsa.binary.test
    sha256: 6a80dc9b9a0db2d3b37f2f809304febad31c90ab67a5b4157b7d9f881c53ef5b
    git_blob: null
  mr/stsa.binary.train:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/harvardnlp/sent-conv-torch/d61ded09c99c0199d8c5bca946cd65864de2b296/data/stsa.binary.train
    sha256: 71c04bcc41291fa47454dd670df701b14ee9249156babeaac404cfe2c8d74338
    git_blob: null
  oracle/target_params_py3.pkl:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/LantaoYu/SeqGAN/e2b52fb6309851b14765290e8a972ccac09f1bec/save/target_params_py3.pkl
    sha256: 5ac794a695dd6e0eb2bb689f3dfda55e4e0053e8c0399e6242630a95f1e60e8a
    git_blob: null
  ratings/li-amazon.csv:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/lijuncen/Sentiment-and-Style-Transfer/14a48fa3f49a5d0020083830901037a4640deab4/evaluation/human_ratings/ratings-amazon.csv
    sha256: b44409bc1300041e0959b1900d4c7866f5223bd4758439945969677a695013c5
    git_blob: null
  ratings/li-yelp.csv:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/lijuncen/Sentiment-and-Style-Transfer/14a48fa3f49a5d0020083830901037a4640deab4/evaluation/human_ratings/ratings-yelp.csv
    sha256: 86e8136355c8f7e25553936538d2f294394b56b11b1f9173e730dd76bef2f17f
    git_blob: null
  yelp-li/sentiment.dev.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/lijuncen/Sentiment-and-Style-Transfer/14a48fa3f49a5d0020083830901037a4640deab4/data/yelp/sentiment.dev.0
    sha256: 085ac5d10594f7a433c00c13a8cb10940a43b4a0d777d2d99b265a639fdfcfec
    git_blob: null
  yelp-li/sentiment.dev.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/lijuncen/Sentiment-and-Style-Transfer/14a48fa3f49a5d0020083830901037a4640deab4/data/yelp/sentiment.dev.1
    sha256: b9c49b3b9b761cdd3daa3ca554aaaf97d3f3a46b264894f483704a8d6c143f07
    git_blob: null
  yelp-li/sentiment.test.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/lijuncen/Sentiment-and-Style-Transfer/14a48fa3f49a5d0020083830901037a4640deab4/data/yelp/sentiment.test.0
    sha256: 29f23d6fe163a85ffe0aad31d54435bb8a65c3837767bebcd718f2c47d201cc4
    git_blob: null
  yelp-li/sentiment.test.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/lijuncen/Sentiment-and-Style-Transfer/14a48fa3f49a5d0020083830901037a4640deab4/data/yelp/sentiment.test.1
    sha256: e42be2064b93be77b223e67d1ae3d297bbc6a38195017f3f195c1e3b58f72077
    git_blob: null
  yelp-references/reference0.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/references/yelp/reference0.0
    sha256: 102cd3dbbb082f967304b4b7ba9a10aa4739b35e8cf61eea91e5cebc5843fcf8
    git_blob: null
  yelp-references/reference0.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/references/yelp/reference0.1
    sha256: 64bb25a4e18dbcec18879c01298957b81f598950055c816a8d44f5fe95463f8d
    git_blob: null
  yelp-references/reference1.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/references/yelp/reference1.0
    sha256: 027eebd99881c962fcfc307cef700d7a4dad660bbbe56798b1b5b50848695318
    git_blob: null
  yelp-references/reference1.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/references/yelp/reference1.1
    sha256: fcfddaca014fd1ca15f168519abca1ec8446ac32b09fb4e03c13cabecf9e7b5c
    git_blob: null
  yelp-references/reference2.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/references/yelp/reference2.0
    sha256: cd7ea125ed01cb14215e4001351a6bc7435ea6ca49d2962d8fcced535ebee523
    git_blob: null
  yelp-references/reference2.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/references/yelp/reference2.1
    sha256: eae00138a54354e190459ede15d327b7de469a5e98fb459eddda66c06fcf35f4
    git_blob: null
  yelp-references/reference3.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/references/yelp/reference3.0
    sha256: 48fcde5e4c31b0d5557ce23a916788f3ab63158c6dc2127d1699af69e1e882fb
    git_blob: null
  yelp-references/reference3.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/references/yelp/reference3.1
    sha256: df2bd05e05e133b324b3cdff32a9af5d49130ec1a3177eaa05a2afa7fac57a62
    git_blob: null
  yelp-shen/sentiment.dev.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/shentianxiao/language-style-transfer/f078a9d342705ea62b04dd3ac5926d3467c2ac63/data/yelp/sentiment.dev.0
    sha256: 405ef6d4bfbc8bb92c3c55b496f315069cb5edb49ed34a07b1206341b83c344b
    git_blob: null
  yelp-shen/sentiment.dev.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/shentianxiao/language-style-transfer/f078a9d342705ea62b04dd3ac5926d3467c2ac63/data/yelp/sentiment.dev.1
    sha256: 3509f6573411bbda2d5c071ed72ad276c12356c15c06205b8fdf74b217970c61
    git_blob: null
  yelp-shen/sentiment.test.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/shentianxiao/language-style-transfer/f078a9d342705ea62b04dd3ac5926d3467c2ac63/data/yelp/sentiment.test.0
    sha256: b7466e8859e9948892a859af7938a82c801c99b69f884014082fd072a155bbf2
    git_blob: null
  yelp-shen/sentiment.test.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/shentianxiao/language-style-transfer/f078a9d342705ea62b04dd3ac5926d3467c2ac63/data/yelp/sentiment.test.1
    sha256: a66e0ec3f0e1230ad4d2c822750a381cf6d99a99fa9b5ae79546f21ff79ed5c3
    git_blob: null
  yelp-released/cae.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/CrossAlignment_Shen/test.0.tsf
    sha256: b69ed0bf3a3142bf9861a72017b02afb2123e56357b86f5dbc9b7cadee34a81f
    git_blob: null
  yelp-released/cae.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/CrossAlignment_Shen/test.1.tsf
    sha256: 776ff16519477bf7a6f0bd3d8eb5d3360aeffdcc2ea79eb529e0ae4c1e254742
    git_blob: null
  yelp-released/chatgpt.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/FayeXXX/A-Benchmark-of-Text-Style-Transfer/2e9f1f082da0fbf090e5802909b8922595cbb191/Algorithms/CHATGPT/outputs/yelp/output_fewshot_cleaned.0
    sha256: f1e7489b09757b165c17abb6bb6f4bd3088c22b776583356056d81cda8e8a701
    git_blob: null
  yelp-released/chatgpt.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/FayeXXX/A-Benchmark-of-Text-Style-Transfer/2e9f1f082da0fbf090e5802909b8922595cbb191/Algorithms/CHATGPT/outputs/yelp/output_fewshot_cleaned.1
    sha256: e3aafc79e27f6a1940ed7e57204c7187ae84b1034e2a73131d9f734cffd73326
    git_blob: null
  yelp-released/delete_retrieve.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/DeleteRetrieve_Li/test.0.tsf
    sha256: 79a6a442f1b730880a78ee2bd39c9cd5530b73fcf03034ffb84163d074540132
    git_blob: null
  yelp-released/delete_retrieve.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/DeleteRetrieve_Li/test.1.tsf
    sha256: 3a638dab037bdd65eea74e8f2a3ea94c93c06c89c48d44430d37291c15a8ca46
    git_blob: null
  yelp-released/dualrl.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/DualRL/test.0.tsf
    sha256: c8938a1ebc60cafd9accb5d1656c7946d37b7abf16c32446abedbfa368da48e4
    git_blob: null
  yelp-released/dualrl.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/DualRL/test.1.tsf
    sha256: 71c9c30ba68dd724e3b12b345e3700056d7487b95020bd4fc8de5a086a434c07
    git_blob: null
  yelp-released/lewis.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/machelreid/lewis/2e41d6d2087a1082ab3fcb18f84faa3198ec9711/model_outputs/yelp/pos.out
    sha256: d2eebda684457a0ce5a52ea83f69fa0d8de2840b11d6b1cfa6e70f651bd14252
    git_blob: null
  yelp-released/lewis.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/machelreid/lewis/2e41d6d2087a1082ab3fcb18f84faa3198ec9711/model_outputs/yelp/neg.out
    sha256: 7f6b16a4da9b0733d911c64c8fc723cd026d936abfb0f5d2665e758f9650dd1a
    git_blob: null
  yelp-released/mae.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/Multidecoder_Fu/test.0.tsf
    sha256: 74eb620634897977f1b7549cfef23d3bf9ca6f1210a0d60d7e80ab3d865ccce1
    git_blob: null
  yelp-released/mae.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/Multidecoder_Fu/test.1.tsf
    sha256: 029bac6c6200a2d0cf6b32462ec68539ef5414224b6c6aaf2d5ebda4d7d5072d
    git_blob: null
  yelp-released/nast.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/thu-coai/NAST/ef765d412f6e9a2ebdcc7d62c99ec2e883d0e17a/outputs/YELP/stytrans_simple/neg2pos.txt
    sha256: 3f487228b9656db3829609229b3f6785c1c217afeac2d64448e9a18649bba58b
    git_blob: null
  yelp-released/nast.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/thu-coai/NAST/ef765d412f6e9a2ebdcc7d62c99ec2e883d0e17a/outputs/YELP/stytrans_simple/pos2neg.txt
    sha256: e35dc73cc612c2b5e4917e139768515ffeb3879d77527548cfcc50f5e5db9935
    git_blob: null
  yelp-released/style_transformer.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/fastnlp/style-transformer/5105cb58da8d121d1177d5a5ea38f7402df2b02b/outputs/yelp/output.0.ours_multi
    sha256: cbe84cedca887e70e55d724e9055ae46ff76e8864a8820d12a4b0d638db148a2
    git_blob: null
  yelp-released/style_transformer.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/fastnlp/style-transformer/5105cb58da8d121d1177d5a5ea38f7402df2b02b/outputs/yelp/output.1.ours_multi
    sha256: fb218851b017780f399417df079472180dc775f7f0174cc8fafa53c918c57e4a
    git_blob: null
  yelp-released/tsst.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/xiaofei05/TSST/450d0d8c18002b50a50b4b642ace7769d476e889/outputs/yelp/dense.neg
    sha256: d94b5185074f9bf3ffdc60b9cd26033782927968f26bb921fc48e6fec5dce9a0
    git_blob: null
  yelp-released/tsst.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/xiaofei05/TSST/450d0d8c18002b50a50b4b642ace7769d476e889/outputs/yelp/dense.pos
    sha256: c69d1b1c1e05a6235da17cfe481658efa244778945217a8ed6d17fd4b0e0cc9e
    git_blob: null
  yelp-released/unsupervised_mt.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/UnsuperMT_Zhang/test.0.tsf
    sha256: 037298117e71df66fa8172cb3c58dbc9adb4058f001554f54a18c644fdd3c073
    git_blob: null
  yelp-released/unsupervised_mt.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/UnsuperMT_Zhang/test.1.tsf
    sha256: 711af79929e5f979052f830deb4c1c03ebc011276e2f089dccbefc716d4b6357
    git_blob: null
  yelp-shen/sentiment.train.0:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/shentianxiao/language-style-transfer/f078a9d342705ea62b04dd3ac5926d3467c2ac63/data/yelp/sentiment.train.0
    sha256: null
    git_blob: 036fc63dbd061c90f6ee7239153a091e65efebaf
  yelp-shen/sentiment.train.1:
    path: null
    make: null
    size: 1
    oracle: null
    url: https://raw.githubusercontent.com/shentianxiao/language-style-transfer/f078a9d342705ea62b04dd3ac5926d3467c2ac63/data/yelp/sentiment.train.1
    sha256: null
    git_blob: bacfff7637e2e98b9c37590c29e81f0ec99bf7ab
  oracle-train.jsonl:
    path: null
    make: oracle_samples
    size: 10000
    oracle: oracle/target_params_py3.pkl
    url: null
    sha256: null
    git_blob: null
  oracle-valid.jsonl:
    path: null
    make: oracle_samples
    size: 2000
    oracle: oracle/target_params_py3.pkl
    url: null
    sha256: null
    git_blob: null
  oracle-test.jsonl:
    path: null
    make: oracle_samples
    size: 2000
    oracle: oracle/target_params_py3.pkl
    url: null
    sha256: null
    git_blob: null
  demo.jsonl:
    path: null
    make: demo_corpus
    size: 6000
    oracle: null
    url: null
    sha256: null
    git_blob: null
  demo-oracle.pkl:
    path: null
    make: demo_oracle
    size: 100
    oracle: null
    url: null
    sha256: null
    git_blob: null
  demo-oracle.jsonl:
    path: null
    make: oracle_samples
    size: 1500
    oracle: demo-oracle.pkl
    url: null
    sha256: null
    git_blob: null
corpora:
  yelp:
    parts:
    - encoding: utf-8
      text_column: null
      label_column: null
      scale: null
      source: yelp-shen/sentiment.dev.0
      format: lines
      split: train
      label: negative
      references: []
    - encoding: utf-8
      text_column: null
      label_column: null
      scale: null
      source: yelp-shen/sentiment.dev.1
      format: lines
      split: train
      label: positive
      references: []
    - encoding: utf-8
      text_column: null
      label_column: null
      scale: null
      source: yelp-shen/sentiment.test.0
      format: lines
      split: train
      label: negative
      references: []
    - encoding: utf-8
      text_column: null
      label_column: null
      scale: null
      source: yelp-shen/sentiment.test.1
      format: lines
      split: train
      label: positive
      references: []
    - encoding: utf-8
      text_column: null
      label_column: null
      scale: null
      source: yelp-li/sentiment.dev.0
      format: lines
      split: valid
      label: negative
      references: []
    - encoding: utf-8
      text_column: null
      label_column: null
      scale: null
      source: yelp-li/sentiment.dev.1
      format: lines
      split: valid
      label: positive
      references: []
    - encoding: utf-8
      text_column: null
      label_column: null
      scale: null
      source: yelp-li/sentiment.test.0
      format: lines
      split: test
      label: negative
      references:
      - source: yelp-references/reference0.0
        encoding: utf-8
      - source: yelp-references/reference1.0
        encoding: utf-8
      - source: yelp-references/reference2.0
        encoding: gbk
      - source: yelp-references/reference3.0
        encoding: utf-8
    - encoding: utf-8
      text_column: null
      label_column: null
      scale: null
      source: yelp-li/sentiment.test.1
      format: lines
      split: test
      label: positive
      references:
      - source: yelp-references/reference0.1
        encoding: utf-8
      - source: yelp-references/reference1.1
        encoding: utf-8
      - source: yelp-references/reference2.1
        encoding: utf-8
      - source: yelp-references/reference3.1
        encoding: utf-8
    pretokenised: true
    private: false
    held_out_share: 0.1
    longest: null
    most_sentences: null
    tasks:
    - transfer
    max_tokens: 15
    filter_threshold: 0.8
    classifier:
      min_count: 2
      max_tokens: 64
      embedding_size: 128
      filters: 100
      dropout: 0.5
      batch_size: 128
      learning_rate: 0.002
      epochs: 2
    oracle: null
    more_parts: []
    controls: true
    note: The paper used another cut of Yelp, with 510K training sentences of up to
      20 tokens.
  mr:
    parts:
    - encoding: utf-8
      text_column: null
      label_column: null
      scale: null
      source: mr/stsa.binary.train
      format: numbered
      split: train
      label: null
      references: []
    - encoding: utf-8
      text_column: null
      label_column: null
      scale: null
      source: mr/stsa.binary.dev
      format: numbered
      split: valid
      label: null
      references: []
    - encoding: utf-8
      text_column: null
      label_column: null
      scale: null
      source: mr/stsa.binary.test
      format: numbered
      split: test
      label: null
      references: []
    pretokenised: true
    private: false
    held_out_share: 0.1
    longest: null
    most_sentences: null
    tasks:
    - generation
    max_tokens: 15
    filter_threshold: 0.0
    classifier:
      min_count: 1
      max_tokens: 64
      embedding_size: 128
      filters: 100
      dropout: 0.5
      batch_size: 64
      learning_rate: 0.001
      epochs: 6
    oracle: null
    more_parts: []
    controls: false
    note: The paper trained on 4,503 sentences and judged them with a stronger classifier.
      A teacher of the judge of polarity saw the treebank that they come from.
  br:
    parts:
    - encoding: utf-8
      text_column: null
      label_column: null
      scale: null
      source: br/reviews
      format: beer
      split: null
      label: null
      references: []
    pretokenised: true
    private: false
    held_out_share: 0.1
    longest: null
    most_sentences: null
    tasks:
    - generation
    max_tokens: 15
    filter_threshold: 0.0
    classifier:
      min_count: 2
      max_tokens: 64
      embedding_size: 128
      filters: 100
      dropout: 0.5
      batch_size: 64
      learning_rate: 0.001
      epochs: 3
    oracle: null
    more_parts: []
    controls: false
    note: These come from 5,000 lemmatised reviews; the paper had 1.4M sentences.
  cr:
    parts:
    - encoding: utf-8
      text_column: null
      label_column: null
      scale: null
      source: cr/custrev.all
      format: numbered
      split: null
      label: null
      references: []
    pretokenised: true
    private: false
    held_out_share: 0.1
    longest: null
    most_sentences: null
    tasks:
    - generation
    max_tokens: 15
    filter_threshold: 0.0
    classifier:
      min_count: 1
      max_tokens: 64
      embedding_size: 128
      filters: 100
      dropout: 0.5
      batch_size: 64
      learning_rate: 0.001
      epochs: 10
    oracle: null
    more_parts: []
    controls: false
    note: The paper trained on 1,525 sentences and held none out.
  oracle:
    parts:
    - encoding: utf-8
      text_column: null
      label_column: null
      scale: null
      source: oracle-train.jsonl
      format: jsonl
      split: train
      label: null
      references: []
    - encoding: utf-8
      text_column: null
      label_column: null
      scale: null
      source: oracle-valid.jsonl
      format: jsonl
      split: valid
      label: null
      references: []
    - encoding: utf-8
      text_column: null
      label_column: null
      scale: null
      source: oracle-test.jsonl
      format: jsonl
      split: test
      label: null
      references: []
    pretokenised: true
    private: false
    held_out_share: 0.1
    longest: null
    most_sentences: null
    tasks:
    - oracle
    max_tokens: 20
    filter_threshold: 0.0
    classifier:
      min_count: 1
      max_tokens: 64
      embedding_size: 128
      filters: 100
      dropout: 0.5
      batch_size: 64
      learning_rate: 0.001
      epochs: 6
    oracle: oracle/target_params_py3.pkl
    more_parts: []
    controls: false
    note: ''
  demo:
    parts:
    - encoding: utf-8
      text_column: null
      label_column: null
      scale: null
      source: demo.jsonl
      format: jsonl
      split: null
      label: null
      references: []
    pretokenised: true
    private: false
    held_out_share: 0.1
    longest: null
    most_sentences: null
    tasks:
    - transfer
    - generation
    max_tokens: 15
    filter_threshold: 0.8
    classifier:
      min_count: 1
      max_tokens: 64
      embedding_size: 32
      filters: 32
      dropout: 0.5
      batch_size: 64
      learning_rate: 0.005
      epochs: 4
    oracle: null
    more_parts: []
    controls: false
    note: They come from a built-in grammar, so the figures say nothing about the
      papers.
  demo_oracle:
    parts:
    - encoding: utf-8
      text_column: null
      label_column: null
      scale: null
      source: demo-oracle.jsonl
      format: jsonl
      split: null
      label: null
      references: []
    pretokenised: true
    private: false
    held_out_share: 0.1
    longest: null
    most_sentences: null
    tasks:
    - oracle
    max_tokens: 20
    filter_threshold: 0.0
    classifier:
      min_count: 1
      max_tokens: 64
      embedding_size: 128
      filters: 100
      dropout: 0.5
      batch_size: 64
      learning_rate: 0.001
      epochs: 6
    oracle: demo-oracle.pkl
    more_parts: []
    controls: false
    note: They come from a small random oracle, so the figures say nothing about the
      paper.
systems:
  reviser_unwritten:
    method: null
    like: reviser
    start_from: null
    tasks: null
    corpora: null
    most_seeds: 1
    control: null
    uses: null
    settings:
      teach: true
      written_passes: 0
      films:
      - imdb-revised/orig_train.tsv
      - imdb-revised/new_train.tsv
    per_corpus: {}
    sampling: {}
  prompted_lm:
    method: prompted_lm
    like: null
    start_from: null
    tasks: null
    corpora:
    - mr
    - cr
    most_seeds: 1
    control: null
    uses:
    - pretrained
    settings: {}
    per_corpus: {}
    sampling:
      samples: 1000
  cae:
    method: cae
    like: null
    start_from: null
    tasks: null
    corpora: null
    most_seeds: null
    control: null
    uses: null
    settings: {}
    per_corpus: {}
    sampling: {}
  mae:
    method: mae
    like: null
    start_from: null
    tasks: null
    corpora: null
    most_seeds: null
    control: null
    uses: null
    settings: {}
    per_corpus: {}
    sampling: {}
  smae:
    method: smae
    like: null
    start_from: null
    tasks: null
    corpora: null
    most_seeds: null
    control: null
    uses: null
    settings: {}
    per_corpus: {}
    sampling: {}
  smae_no_memory:
    method: null
    like: smae
    start_from: null
    tasks: null
    corpora: null
    most_seeds: null
    control: null
    uses: null
    settings:
      sentiment: none
    per_corpus: {}
    sampling: {}
  smae_label:
    method: null
    like: smae
    start_from: null
    tasks: null
    corpora: null
    most_seeds: null
    control: null
    uses: null
    settings:
      sentiment: label
    per_corpus: {}
    sampling: {}
  editor:
    method: editor
    like: null
    start_from: null
    tasks: null
    corpora: null
    most_seeds: null
    control: null
    uses: null
    settings: {}
    per_corpus: {}
    sampling: {}
  reviser:
    method: reviser
    like: null
    start_from: null
    tasks: null
    corpora:
    - yelp
    most_seeds: null
    control: null
    uses:
    - pretrained
    - parallel
    settings: {}
    per_corpus: {}
    sampling: {}
  english:
    method: null
    like: reviser
    start_from: null
    tasks: null
    corpora: null
    most_seeds: 1
    control: null
    uses: null
    settings:
      sentences: 0
      films:
      - imdb-revised/orig_train.tsv
      - imdb-revised/new_train.tsv
      opinions: cr/custrev.all
    per_corpus: {}
    sampling: {}
  rnnlm:
    method: rnnlm
    like: null
    start_from: null
    tasks:
    - generation
    - oracle
    corpora: null
    most_seeds: null
    control: null
    uses: null
    settings: {}
    per_corpus:
      br:
        hidden_size: 192
        learning_rate: 0.007
        dropout: 0.05
        shared_epochs: 2
        epochs: 9
      cr:
        epochs: 8
        learning_rate: 0.005
      oracle:
        min_count: 1
        hidden_size: 32
        head_size: 512
        tied: false
        dropout: 0
        learning_rate: 0.01
        shared_epochs: 20
        epochs: 1
        curve_samples: 500
    sampling: {}
  seqgan:
    method: seqgan
    like: null
    start_from: rnnlm
    tasks:
    - generation
    - oracle
    corpora: null
    most_seeds: null
    control: null
    uses: null
    settings: {}
    per_corpus:
      br:
        rounds: 32
        generator_batch: 256
        rollouts: 3
        generator_rate: 0.0015
        likelihood_weight: 0.01
        discriminator_filters: 50
        discriminator_rate: 0.002
        discriminator_pretraining: 500
        discriminator_steps: 3
      cr:
        rounds: 20
      oracle:
        rollouts: 16
        rounds: 20
        generator_rate: 0.004
        likelihood_weight: 0
        discriminator_rate: 0.0005
        curve_samples: 500
    sampling: {}
  vae:
    method: vae
    like: null
    start_from: null
    tasks: null
    corpora: null
    most_seeds: null
    control: null
    uses: null
    settings: {}
    per_corpus:
      br:
        hidden_size: 192
        learning_rate: 0.007
        dropout: 0.05
        shared_epochs: 2
        epochs: 9
      cr:
        epochs: 8
        learning_rate: 0.005
    sampling: {}
  sentigan_k1:
    method: null
    like: sentigan
    start_from: null
    tasks:
    - generation
    - oracle
    corpora: null
    most_seeds: null
    control: null
    uses: null
    settings:
      mixture: false
    per_corpus: {}
    sampling: {}
  cgan:
    method: cgan
    like: null
    start_from: null
    tasks: null
    corpora: null
    most_seeds: null
    control: null
    uses: null
    settings: {}
    per_corpus:
      br:
        rounds: 32
        generator_batch: 256
        rollouts: 3
        generator_rate: 0.0015
        likelihood_weight: 0.01
        discriminator_filters: 50
        discriminator_rate: 0.002
        discriminator_pretraining: 500
        discriminator_steps: 3
        hidden_size: 192
        learning_rate: 0.007
        dropout: 0.05
        epochs: 10
      cr:
        rounds: 20
    sampling: {}
  svae:
    method: svae
    like: null
    start_from: null
    tasks: null
    corpora: null
    most_seeds: null
    control: null
    uses: null
    settings: {}
    per_corpus:
      br:
        hidden_size: 192
        learning_rate: 0.007
        dropout: 0.05
        epochs: 10
    sampling: {}
  sentigan:
    method: sentigan
    like: null
    start_from: rnnlm
    tasks: null
    corpora: null
    most_seeds: null
    control: null
    uses: null
    settings: {}
    per_corpus:
      br:
        rounds: 32
        generator_batch: 256
        rollouts: 3
        generator_rate: 0.0015
        likelihood_weight: 0.01
        discriminator_filters: 50
        discriminator_rate: 0.002
        discriminator_pretraining: 500
        discriminator_steps: 3
      cr:
        rounds: 20
      oracle:
        rollouts: 16
        rounds: 20
        generator_rate: 0.004
        likelihood_weight: 0
        discriminator_rate: 0.0005
        curve_samples: 500
    sampling: {}
  sentigan_lm:
    method: sentigan_lm
    like: null
    start_from: prompted_lm
    tasks: null
    corpora:
    - mr
    - cr
    most_seeds: null
    control: null
    uses:
    - pretrained
    settings: {}
    per_corpus: {}
    sampling:
      samples: 1000
  rankgan:
    method: rankgan
    like: null
    start_from: rnnlm
    tasks:
    - oracle
    corpora: null
    most_seeds: null
    control: null
    uses: null
    settings: {}
    per_corpus:
      oracle:
        rollouts: 16
        rounds: 20
        generator_rate: 0.004
        likelihood_weight: 0
        discriminator_rate: 0.0005
        curve_samples: 500
    sampling: {}
  rnnlm_t0.8:
    method: null
    like: rnnlm
    start_from: null
    tasks: null
    corpora: null
    most_seeds: null
    control: true
    uses: null
    settings: {}
    per_corpus: {}
    sampling:
      temperature: 0.8
  rnnlm_t0.9:
    method: null
    like: rnnlm
    start_from: null
    tasks: null
    corpora: null
    most_seeds: null
    control: true
    uses: null
    settings: {}
    per_corpus: {}
    sampling:
      temperature: 0.9
  rnnlm_t1.1:
    method: null
    like: rnnlm
    start_from: null
    tasks: null
    corpora: null
    most_seeds: null
    control: true
    uses: null
    settings: {}
    per_corpus: {}
    sampling:
      temperature: 1.1
  prompted_lm_cool:
    method: null
    like: prompted_lm
    start_from: null
    tasks: null
    corpora: null
    most_seeds: null
    control: true
    uses: null
    settings: {}
    per_corpus: {}
    sampling:
      temperature: 0.8
  sentigan_lm_warm:
    method: null
    like: sentigan_lm
    start_from: null
    tasks: null
    corpora: null
    most_seeds: null
    control: true
    uses: null
    settings: {}
    per_corpus: {}
    sampling:
      temperature: 1.25
  prompted_lm_filtered:
    method: null
    like: prompted_lm
    start_from: null
    tasks: null
    corpora: null
    most_seeds: null
    control: true
    uses: null
    settings: {}
    per_corpus: {}
    sampling:
      filtered: true
      samples: 500
  sentigan_lm_filtered:
    method: null
    like: sentigan_lm
    start_from: null
    tasks: null
    corpora: null
    most_seeds: null
    control: true
    uses: null
    settings: {}
    per_corpus: {}
    sampling:
      filtered: true
      samples: 500
  constant_reward:
    method: null
    like: seqgan
    start_from: null
    tasks:
    - oracle
    corpora: null
    most_seeds: null
    control: true
    uses: null
    settings:
      constant_reward: true
    per_corpus: {}
    sampling: {}
  sentigan_literal:
    method: null
    like: sentigan
    start_from: null
    tasks: null
    corpora: null
    most_seeds: null
    control: true
    uses: null
    settings:
      objective: literal
    per_corpus: {}
    sampling: {}
  sentigan_k1_literal:
    method: null
    like: sentigan_k1
    start_from: null
    tasks:
    - oracle
    corpora: null
    most_seeds: null
    control: true
    uses: null
    settings:
      objective: literal
    per_corpus: {}
    sampling: {}
released:
  released_cae:
    corpus: yelp
    files:
      negative: yelp-released/cae.0
      positive: yelp-released/cae.1
    uses: []
  released_mae:
    corpus: yelp
    files:
      negative: yelp-released/mae.0
      positive: yelp-released/mae.1
    uses: []
  delete_retrieve:
    corpus: yelp
    files:
      negative: yelp-released/delete_retrieve.0
      positive: yelp-released/delete_retrieve.1
    uses: []
  unsupervised_mt:
    corpus: yelp
    files:
      negative: yelp-released/unsupervised_mt.0
      positive: yelp-released/unsupervised_mt.1
    uses: []
  dualrl:
    corpus: yelp
    files:
      negative: yelp-released/dualrl.0
      positive: yelp-released/dualrl.1
    uses: []
  style_transformer:
    corpus: yelp
    files:
      negative: yelp-released/style_transformer.0
      positive: yelp-released/style_transformer.1
    uses: []
  nast:
    corpus: yelp
    files:
      negative: yelp-released/nast.0
      positive: yelp-released/nast.1
    uses: []
  tsst:
    corpus: yelp
    files:
      negative: yelp-released/tsst.0
      positive: yelp-released/tsst.1
    uses: []
  lewis:
    corpus: yelp
    files:
      negative: yelp-released/lewis.0
      positive: yelp-released/lewis.1
    uses:
    - pretrained
  chatgpt:
    corpus: yelp
    files:
      negative: yelp-released/chatgpt.0
      positive: yelp-released/chatgpt.1
    uses:
    - pretrained
    - parallel
claims:
  smae_content:
    text: SMAE keeps more content than CAE and MAE
    heading: SMAE's paper
    task: transfer
    system: smae
    against:
    - cae
    - mae
    metrics:
    - bleu
    corpora: null
  smae_accuracy:
    text: SMAE flips the sentiment more often than CAE and MAE
    heading: SMAE's paper
    task: transfer
    system: smae
    against:
    - cae
    - mae
    metrics:
    - accuracy
    corpora: null
  smae_memories:
    text: SMAE flips it more often than without memories, and so without any label
    heading: SMAE's paper
    task: transfer
    system: smae
    against:
    - smae_no_memory
    metrics:
    - accuracy
    corpora: null
  sentigan_mixture:
    text: SentiGAN is more accurate with k = 2 than with k = 1
    heading: SentiGAN's paper
    task: generation
    system: sentigan
    against:
    - sentigan_k1
    metrics:
    - accuracy
    corpora: null
  sentigan_accuracy:
    text: SentiGAN is more accurate than every baseline
    heading: SentiGAN's paper
    task: generation
    system: sentigan
    against:
    - rnnlm
    - seqgan
    - vae
    - cgan
    - svae
    metrics:
    - accuracy
    corpora: null
  sentigan_novelty:
    text: SentiGAN is more novel than every baseline
    heading: SentiGAN's paper
    task: generation
    system: sentigan
    against:
    - rnnlm
    - seqgan
    - vae
    - cgan
    - svae
    metrics:
    - novelty
    corpora: null
  sentigan_diversity:
    text: SentiGAN is more varied than every baseline
    heading: SentiGAN's paper
    task: generation
    system: sentigan
    against:
    - rnnlm
    - seqgan
    - vae
    - cgan
    - svae
    metrics:
    - diversity
    corpora: null
  sentigan_fluency_conditional:
    text: SentiGAN is more fluent than C-GAN and S-VAE
    heading: SentiGAN's paper
    task: generation
    system: sentigan
    against:
    - cgan
    - svae
    metrics:
    - perplexity
    corpora: null
  sentigan_fluency:
    text: SentiGAN is more fluent than every baseline (the paper says so of CR)
    heading: SentiGAN's paper
    task: generation
    system: sentigan
    against:
    - rnnlm
    - seqgan
    - vae
    - cgan
    - svae
    metrics:
    - perplexity
    corpora: null
  oracle_literal:
    text: The penalty, as printed, beats MLE, SeqGAN and RankGAN
    heading: SentiGAN's paper
    task: oracle
    system: sentigan_k1_literal
    against:
    - rnnlm
    - seqgan
    - rankgan
    metrics:
    - oracle_nll
    corpora: null
  oracle_log:
    text: The penalty, in its log form, beats MLE, SeqGAN and RankGAN
    heading: SentiGAN's paper
    task: oracle
    system: sentigan_k1
    against:
    - rnnlm
    - seqgan
    - rankgan
    metrics:
    - oracle_nll
    corpora: null
  memories_accuracy:
    text: SMAE's memories flip the sentiment more often than a label vector
    heading: Against controls that the papers lack
    task: transfer
    system: smae
    against:
    - smae_label
    metrics:
    - accuracy
    corpora: null
  memories_content:
    text: SMAE's memories keep more content than a label vector
    heading: Against controls that the papers lack
    task: transfer
    system: smae
    against:
    - smae_label
    metrics:
    - bleu
    corpora: null
  sentigan_cooler:
    text: SentiGAN is more accurate than its RNNLM with a cooler sampler
    heading: Against controls that the papers lack
    task: generation
    system: sentigan
    against:
    - rnnlm_t0.8
    metrics:
    - accuracy
    corpora: null
  oracle_literal_controls:
    text: The penalty, as printed, beats a constant reward and a cooler sampler without
      collapse
    heading: Against controls that the papers lack
    task: oracle
    system: sentigan_k1_literal
    against:
    - constant_reward
    - rnnlm_t0.9
    metrics:
    - oracle_nll
    - held_out_nll
    corpora: null
  oracle_log_controls:
    text: The penalty, in its log form, beats a constant reward and a cooler sampler
      without collapse
    heading: Against controls that the papers lack
    task: oracle
    system: sentigan_k1
    against:
    - constant_reward
    - rnnlm_t0.9
    metrics:
    - oracle_nll
    - held_out_nll
    corpora: null
  lm_cooler:
    text: On a pretrained model, the adversarial stage beats a cooler sampler
    heading: Against controls that the papers lack
    task: generation
    system: sentigan_lm
    against:
    - prompted_lm_cool
    metrics:
    - polarity
    corpora: null
  lm_filter:
    text: On a pretrained model, the adversarial stage beats a plain filter
    heading: Against controls that the papers lack
    task: generation
    system: sentigan_lm
    against:
    - prompted_lm_filtered
    metrics:
    - polarity
    corpora: null
augmentation:
  draws:
  - 0
  - 1
  - 2
  - 3
  - 4
  rows:
  - sentigan
  - prompted_lm
  - sentigan_lm
  - smae
  - editor
  - english
  - augment
  - augment_unweighted
  - more_real
  - human
  settings:
    mr:
      title: Few labels, MR
      sizes:
        negative: 100
        positive: 100
      corpus: mr
      revised: null
      metric: macro_f1
    cr:
      title: Few labels, CR
      sizes:
        negative: 100
        positive: 100
      corpus: cr
      revised: null
      metric: macro_f1
    yelp:
      title: Few labels, Yelp
      sizes:
        negative: 100
        positive: 100
      corpus: yelp
      revised: null
      metric: macro_f1
    imbalance:
      title: Imbalance, Yelp
      sizes:
        negative: 50
        positive: 500
      corpus: yelp
      revised: null
      metric: macro_f1
    robustness:
      title: Robustness, IMDb
      sizes:
        negative: 100
        positive: 100
      corpus: null
      revised:
        train: imdb-revised/orig_dev.tsv
        revisions: imdb-revised/new_dev.tsv
        test: imdb-revised/orig_test.tsv
        revised_test: imdb-revised/new_test.tsv
      metric: accuracy
  build: null
  validation: false
  methods:
    rnnlm:
      min_count: 1
      hidden_size: 64
      shared_epochs: 8
      epochs: 6
      batch_size: 32
      learning_rate: 0.01
    sentigan:
      rounds: 5
      rollouts: 2
      batch_size: 32
      generator_batch: 32
      discriminator_size: 32
      discriminator_filters: 16
      discriminator_pretraining: 40
    sentigan_lm:
      rounds: 2
      samples: 96
      real: 60
    smae:
      min_count: 1
      embedding_size: 48
      hidden_size: 96
      memory_size: 16
      detector_size: 32
      detector_epochs: 4
      batch_size: 32
      learning_rate: 0.01
      epochs: 12
    editor:
      embedding_size: 48
      filler_size: 64
      critic_size: 32
      dropout: 0.25
      epochs: 8
      margin: 2
      edit_cost: 4
      holes: 8
      proposals: 12
  caption: eda swaps, deletes and repeats words, and has no synonyms. prompted_lm
    is the generator of augment, and sentigan_lm continues it, so both saw three fifths
    of a draw. The critic of english learned from all of CR, its test sentences included,
    so on CR the rows english, prompted_lm, sentigan_lm and augment are flattered.
    more_real is as many real rows as augment can add, and human is people's revisions
    of the draw. The uneven test weighs the labels as the draw does.
tables:
  validation:
    title: Validation scores
    caption: The table to tune by. The filter classifier judges here, never the evaluator.
    kind: summary
    tasks:
    - transfer
    - generation
    - oracle
    systems:
    - real
    - cae
    - mae
    - smae
    - smae_no_memory
    - smae_label
    - editor
    - rnnlm
    - seqgan
    - vae
    - sentigan_k1
    - cgan
    - svae
    - sentigan
    - rankgan
    corpora: null
    metrics: null
    validation: true
    against: []
  verdicts:
    title: Verdicts on the claims
    caption: ''
    kind: claims
    tasks:
    - transfer
    - generation
    - oracle
    systems:
    - '*'
    corpora: null
    metrics: null
    validation: false
    against: []
  leaderboard:
    title: Leaderboard of rewriters
    caption: Each human row is one set of references, scored against the other sets
      only. copy is the input unchanged; shuffled, fixed, not_in_front, clause_before
      and clause_after cheat. Pairs that a system made for itself do not count as
      parallel text.
    kind: leaderboard
    tasks:
    - transfer
    systems:
    - '*'
    - released
    corpora: null
    metrics: null
    validation: false
    against:
    - editor
  table1:
    title: Table 1 of both papers
    caption: 'The row real gives the evaluator''s accuracy on test sentences. Outside
      config/paper.yaml, CAE and the generators on br are narrower than in their papers,
      and all train for fewer steps. rnnlm_t0.8 is a control: the RNNLM, sampled at
      a temperature of 0.8.'
    kind: summary
    tasks:
    - transfer
    - generation
    systems:
    - real
    - '*'
    - rnnlm_t0.8
    corpora: null
    metrics: null
    validation: false
    against: []
  smae/table1:
    title: 'SMAE, Table 1: accuracy and content'
    caption: success_bleu leaves out the rewrites that failed, as the paper's code
      does.
    kind: summary
    tasks:
    - transfer
    systems:
    - real
    - '*'
    corpora: null
    metrics: null
    validation: false
    against: []
  smae/differences:
    title: 'SMAE: differences between rewriters'
    caption: ''
    kind: differences
    tasks:
    - transfer
    systems:
    - '*'
    corpora: null
    metrics: null
    validation: false
    against: []
  smae/table3:
    title: 'SMAE, Table 3: examples'
    caption: ''
    kind: examples
    tasks:
    - transfer
    systems:
    - cae
    - mae
    - smae
    corpora: null
    metrics: null
    validation: false
    against: []
  smae/table4:
    title: 'SMAE, Table 4: what the memories do'
    caption: smae_no_memory is told no label; smae_label has one learned vector for
      each memory.
    kind: summary
    tasks:
    - transfer
    systems:
    - smae
    - smae_no_memory
    - smae_label
    corpora: null
    metrics: null
    validation: false
    against: []
  smae/table5:
    title: 'SMAE, Table 5: new words'
    caption: ''
    kind: examples
    tasks:
    - transfer
    systems:
    - smae
    corpora: null
    metrics: null
    validation: false
    against: []
  smae/errors:
    title: 'SMAE: error analysis'
    caption: ''
    kind: errors
    tasks:
    - transfer
    systems:
    - smae
    corpora: null
    metrics: null
    validation: false
    against: []
  sentigan/table1:
    title: 'SentiGAN, Table 1: accuracy'
    caption: Both SentiGANs use the log form of the penalty, which for k = 1 is SeqGAN
      with a baseline.
    kind: summary
    tasks:
    - generation
    systems:
    - real
    - '*'
    - rnnlm_t0.8
    corpora: null
    metrics:
    - accuracy
    - polarity
    - grammar
    - perplexity
    - copies
    - kl
    validation: false
    against: []
  sentigan/table2:
    title: 'SentiGAN, Table 2: novelty'
    caption: Nonsense is novel too, so read it beside perplexity and copies.
    kind: summary
    tasks:
    - generation
    systems:
    - real
    - '*'
    corpora: null
    metrics:
    - novelty
    - perplexity
    - copies
    validation: false
    against: []
  sentigan/table3:
    title: 'SentiGAN, Table 3: diversity'
    caption: 'Diversity falls as samples are added, so compare rows by relative_diversity:
      the percentage of the training sentences'' diversity at an equal count.'
    kind: summary
    tasks:
    - generation
    systems:
    - real
    - '*'
    corpora: null
    metrics:
    - diversity
    - samples
    - relative_diversity
    - perplexity
    - copies
    validation: false
    against: []
  sentigan/table4:
    title: 'SentiGAN, Table 4: examples'
    caption: ''
    kind: examples
    tasks:
    - generation
    systems:
    - sentigan
    - cgan
    - sentigan_lm
    corpora:
    - mr
    - demo
    metrics: null
    validation: false
    against: []
  sentigan/table5:
    title: 'SentiGAN, Table 5: the oracle'
    caption: rnnlm is the paper's MLE row. Oracle NLL rewards collapse, so a gain
      counts only beside held-out NLL, distinct 4-grams and the two controls, rnnlm_t0.9
      and constant_reward. sentigan_k1 uses the log form of the penalty, which is
      SeqGAN with a baseline.
    kind: summary
    tasks:
    - oracle
    systems:
    - real
    - '*'
    - rnnlm_t0.9
    - constant_reward
    corpora: null
    metrics: null
    validation: false
    against: []
  sentigan/objectives:
    title: 'SentiGAN: the log and the literal objective'
    caption: Each pair starts from the same RNNLM. Only the literal form tests the
      paper's claim about its objective.
    kind: summary
    tasks:
    - generation
    - oracle
    systems:
    - sentigan
    - sentigan_literal
    - sentigan_k1
    - sentigan_k1_literal
    corpora:
    - mr
    - oracle
    - demo
    - demo_oracle
    metrics: null
    validation: false
    against: []
  sentigan/temperature:
    title: 'SentiGAN: adversarial training against a cooler sampler'
    caption: Every SentiGAN here uses the log form of the penalty. Diversity falls
      as samples are added, so the figure has only the systems with as many as the
      first.
    kind: summary
    tasks:
    - generation
    systems:
    - rnnlm
    - rnnlm_t0.9
    - rnnlm_t0.8
    - rnnlm_t1.1
    - seqgan
    - sentigan_k1
    - cgan
    - sentigan
    - prompted_lm
    - prompted_lm_cool
    - prompted_lm_filtered
    - sentigan_lm
    - sentigan_lm_warm
    corpora: null
    metrics:
    - accuracy
    - polarity
    - grammar
    - perplexity
    - relative_diversity
    - novelty
    - copies
    validation: false
    against: []
  sentigan/pretrained:
    title: SentiGAN on a pretrained model
    caption: The filtered rows are what senti generate gives, and all others are raw.
      prompted_lm_cool samples at a temperature of 0.8, and sentigan_lm_warm at 1.25.
      The pretrained generators have also learned from model-written reviews, and
      their critic from all of CR.
    kind: summary
    tasks:
    - generation
    systems:
    - real
    - sentigan
    - prompted_lm
    - prompted_lm_cool
    - prompted_lm_filtered
    - sentigan_lm
    - sentigan_lm_warm
    - sentigan_lm_filtered
    corpora:
    - mr
    - cr
    - demo
    metrics:
    - polarity
    - grammar
    - accuracy
    - novelty
    - relative_diversity
    - copies
    validation: false
    against: []
figures:
  leaderboard:
    kind: leaderboard
    table: leaderboard
  sentigan/figure2:
    kind: perplexity
    table: sentigan/table1
  sentigan/figure4:
    kind: learning_curves
    table: sentigan/table5
  sentigan/temperature:
    kind: temperature
    table: sentigan/temperature
published:
  yelp:
    real:
      accuracy: 94.0
    cae:
      accuracy: 71.96
      bleu: 2.77
      sentiment: 6.55
      content: 4.46
      fluency: 5.98
    mae:
      accuracy: 74.59
      bleu: 5.45
      sentiment: 6.64
      content: 4.43
      fluency: 5.36
    smae:
      accuracy: 76.64
      bleu: 24.0
      sentiment: 6.57
      content: 5.98
      fluency: 6.69
    smae_no_memory:
      accuracy: 14.08
      bleu: 26.09
  mr:
    real:
      accuracy: 0.892
      diversity: 0.753
    rnnlm:
      accuracy: 0.622
      novelty: 0.267
      diversity: 0.691
    seqgan:
      accuracy: 0.717
      novelty: 0.298
      diversity: 0.641
    vae:
      accuracy: 0.751
      novelty: 0.287
      diversity: 0.661
    sentigan_k1:
      accuracy: 0.803
      novelty: 0.344
      diversity: 0.711
    cgan:
      accuracy: 0.822
      novelty: 0.368
      diversity: 0.726
    svae:
      accuracy: 0.831
      novelty: 0.328
      diversity: 0.692
    sentigan:
      accuracy: 0.885
      novelty: 0.395
      diversity: 0.741
  br:
    real:
      accuracy: 0.874
      diversity: 0.705
    rnnlm:
      accuracy: 0.595
      novelty: 0.283
      diversity: 0.677
    seqgan:
      accuracy: 0.684
      novelty: 0.328
      diversity: 0.636
    vae:
      accuracy: 0.721
      novelty: 0.347
      diversity: 0.658
    sentigan_k1:
      accuracy: 0.75
      novelty: 0.409
      diversity: 0.687
    cgan:
      accuracy: 0.773
      novelty: 0.398
      diversity: 0.688
    svae:
      accuracy: 0.793
      novelty: 0.369
      diversity: 0.687
    sentigan:
      accuracy: 0.841
      novelty: 0.427
      diversity: 0.713
  cr:
    real:
      accuracy: 0.846
      diversity: 0.741
    rnnlm:
      accuracy: 0.552
      novelty: 0.399
      diversity: 0.663
    seqgan:
      accuracy: 0.632
      novelty: 0.437
      diversity: 0.619
    vae:
      accuracy: 0.643
      novelty: 0.417
      diversity: 0.62
    sentigan_k1:
      accuracy: 0.731
      novelty: 0.479
      diversity: 0.668
    cgan:
      accuracy: 0.762
      novelty: 0.482
      diversity: 0.68
    svae:
      accuracy: 0.727
      novelty: 0.437
      diversity: 0.649
    sentigan:
      accuracy: 0.803
      novelty: 0.549
      diversity: 0.708
  oracle:
    rnnlm:
      oracle_nll: 9.038
    seqgan:
      oracle_nll: 8.736
    rankgan:
      oracle_nll: 8.247
    sentigan_k1:
      oracle_nll: 6.924
