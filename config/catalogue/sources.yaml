# Every file that is downloaded, pinned to a commit. Under SENTI_MIRROR a file is found by its name.
# docs/data.md gives credit and terms.
sources:
  br/reviews:
    url: https://raw.githubusercontent.com/HKUST-KnowComp/DMSC/bf932265d9193d2a490c8a8416522472efe4d5be/data/beer/test
    sha256: 9eb6749aea93e3b8cf94116c7c3530a32c981085c7126394b5caf06cf75b274d
  cola/train.tsv:
    url: https://raw.githubusercontent.com/nyu-mll/CoLA-baselines/dd095d3646ed05a315280aaa8ed4ec84ba435b3e/acceptability_corpus/cola_public/raw/in_domain_train.tsv
    sha256: f320a10f92d3bce6b29152fde322a362eac39238e50d8de0c8815457fdf4fc12
  cr/custrev.all:
    url: https://raw.githubusercontent.com/harvardnlp/sent-conv-torch/d61ded09c99c0199d8c5bca946cd65864de2b296/data/custrev.all
    sha256: a3839a79bd3285177a07158c6104b49038a7a06ab2abe897734cde5d22e5e325
  imdb-revised/new_dev.tsv:
    url: https://raw.githubusercontent.com/acmi-lab/counterfactually-augmented-data/6f232a1d2a11462a30ce08fb4825b734ab30828e/sentiment/new/dev.tsv
    sha256: 69f559bfbf9eb2e0545d2d2f14482a699ec81f94e2bca110e4fa15670fdf78e6
  imdb-revised/new_test.tsv:
    url: https://raw.githubusercontent.com/acmi-lab/counterfactually-augmented-data/6f232a1d2a11462a30ce08fb4825b734ab30828e/sentiment/new/test.tsv
    sha256: 28d32ca405131d87ef095109cc1764d6e917a3df63584b2f16e9465020b7f29d
  imdb-revised/new_train.tsv:
    url: https://raw.githubusercontent.com/acmi-lab/counterfactually-augmented-data/6f232a1d2a11462a30ce08fb4825b734ab30828e/sentiment/new/train.tsv
    sha256: c9f65a2425e9aa358082040961d9d0e215fb8631b85242cbb410b82f9c62c0d4
  imdb-revised/orig_dev.tsv:
    url: https://raw.githubusercontent.com/acmi-lab/counterfactually-augmented-data/6f232a1d2a11462a30ce08fb4825b734ab30828e/sentiment/orig/dev.tsv
    sha256: d7b815d31ddc6eed7bdeb9dc78e18db88ebb22dd347cf72cc797791edfd7bab0
  imdb-revised/orig_test.tsv:
    url: https://raw.githubusercontent.com/acmi-lab/counterfactually-augmented-data/6f232a1d2a11462a30ce08fb4825b734ab30828e/sentiment/orig/test.tsv
    sha256: 35e8fab251220685ae47f95ef86bad1fd7fa0017a6ce4afe803ab18a71ff61ff
  imdb-revised/orig_train.tsv:
    url: https://raw.githubusercontent.com/acmi-lab/counterfactually-augmented-data/6f232a1d2a11462a30ce08fb4825b734ab30828e/sentiment/orig/train.tsv
    sha256: adccf2763b67ddbfbd4571b7ee96c9bb689e98c4295e779151148c014b2b1050
  mr/stsa.binary.dev:
    url: https://raw.githubusercontent.com/harvardnlp/sent-conv-torch/d61ded09c99c0199d8c5bca946cd65864de2b296/data/stsa.binary.dev
    sha256: 02fedc82855dbdcabe82c65ed1af6c6570788eaac51073cdb35ee8c7784426d1
  mr/stsa.binary.test:
    url: https://raw.githubusercontent.com/harvardnlp/sent-conv-torch/d61ded09c99c0199d8c5bca946cd65864de2b296/data/stsa.binary.test
    sha256: 6a80dc9b9a0db2d3b37f2f809304febad31c90ab67a5b4157b7d9f881c53ef5b
  mr/stsa.binary.train:
    url: https://raw.githubusercontent.com/harvardnlp/sent-conv-torch/d61ded09c99c0199d8c5bca946cd65864de2b296/data/stsa.binary.train
    sha256: 71c04bcc41291fa47454dd670df701b14ee9249156babeaac404cfe2c8d74338
  oracle/target_params_py3.pkl:
    url: https://raw.githubusercontent.com/LantaoYu/SeqGAN/e2b52fb6309851b14765290e8a972ccac09f1bec/save/target_params_py3.pkl
    sha256: 5ac794a695dd6e0eb2bb689f3dfda55e4e0053e8c0399e6242630a95f1e60e8a
  ratings/li-amazon.csv:
    url: https://raw.githubusercontent.com/lijuncen/Sentiment-and-Style-Transfer/14a48fa3f49a5d0020083830901037a4640deab4/evaluation/human_ratings/ratings-amazon.csv
    sha256: b44409bc1300041e0959b1900d4c7866f5223bd4758439945969677a695013c5
  ratings/li-yelp.csv:
    url: https://raw.githubusercontent.com/lijuncen/Sentiment-and-Style-Transfer/14a48fa3f49a5d0020083830901037a4640deab4/evaluation/human_ratings/ratings-yelp.csv
    sha256: 86e8136355c8f7e25553936538d2f294394b56b11b1f9173e730dd76bef2f17f
  yelp-li/sentiment.dev.0:
    url: https://raw.githubusercontent.com/lijuncen/Sentiment-and-Style-Transfer/14a48fa3f49a5d0020083830901037a4640deab4/data/yelp/sentiment.dev.0
    sha256: 085ac5d10594f7a433c00c13a8cb10940a43b4a0d777d2d99b265a639fdfcfec
  yelp-li/sentiment.dev.1:
    url: https://raw.githubusercontent.com/lijuncen/Sentiment-and-Style-Transfer/14a48fa3f49a5d0020083830901037a4640deab4/data/yelp/sentiment.dev.1
    sha256: b9c49b3b9b761cdd3daa3ca554aaaf97d3f3a46b264894f483704a8d6c143f07
  yelp-li/sentiment.test.0:
    url: https://raw.githubusercontent.com/lijuncen/Sentiment-and-Style-Transfer/14a48fa3f49a5d0020083830901037a4640deab4/data/yelp/sentiment.test.0
    sha256: 29f23d6fe163a85ffe0aad31d54435bb8a65c3837767bebcd718f2c47d201cc4
  yelp-li/sentiment.test.1:
    url: https://raw.githubusercontent.com/lijuncen/Sentiment-and-Style-Transfer/14a48fa3f49a5d0020083830901037a4640deab4/data/yelp/sentiment.test.1
    sha256: e42be2064b93be77b223e67d1ae3d297bbc6a38195017f3f195c1e3b58f72077
  yelp-references/reference0.0:
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/references/yelp/reference0.0
    sha256: 102cd3dbbb082f967304b4b7ba9a10aa4739b35e8cf61eea91e5cebc5843fcf8
  yelp-references/reference0.1:
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/references/yelp/reference0.1
    sha256: 64bb25a4e18dbcec18879c01298957b81f598950055c816a8d44f5fe95463f8d
  yelp-references/reference1.0:
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/references/yelp/reference1.0
    sha256: 027eebd99881c962fcfc307cef700d7a4dad660bbbe56798b1b5b50848695318
  yelp-references/reference1.1:
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/references/yelp/reference1.1
    sha256: fcfddaca014fd1ca15f168519abca1ec8446ac32b09fb4e03c13cabecf9e7b5c
  yelp-references/reference2.0:
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/references/yelp/reference2.0
    sha256: cd7ea125ed01cb14215e4001351a6bc7435ea6ca49d2962d8fcced535ebee523
  yelp-references/reference2.1:
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/references/yelp/reference2.1
    sha256: eae00138a54354e190459ede15d327b7de469a5e98fb459eddda66c06fcf35f4
  yelp-references/reference3.0:
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/references/yelp/reference3.0
    sha256: 48fcde5e4c31b0d5557ce23a916788f3ab63158c6dc2127d1699af69e1e882fb
  yelp-references/reference3.1:
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/references/yelp/reference3.1
    sha256: df2bd05e05e133b324b3cdff32a9af5d49130ec1a3177eaa05a2afa7fac57a62
  yelp-shen/sentiment.dev.0:
    url: https://raw.githubusercontent.com/shentianxiao/language-style-transfer/f078a9d342705ea62b04dd3ac5926d3467c2ac63/data/yelp/sentiment.dev.0
    sha256: 405ef6d4bfbc8bb92c3c55b496f315069cb5edb49ed34a07b1206341b83c344b
  yelp-shen/sentiment.dev.1:
    url: https://raw.githubusercontent.com/shentianxiao/language-style-transfer/f078a9d342705ea62b04dd3ac5926d3467c2ac63/data/yelp/sentiment.dev.1
    sha256: 3509f6573411bbda2d5c071ed72ad276c12356c15c06205b8fdf74b217970c61
  yelp-shen/sentiment.test.0:
    url: https://raw.githubusercontent.com/shentianxiao/language-style-transfer/f078a9d342705ea62b04dd3ac5926d3467c2ac63/data/yelp/sentiment.test.0
    sha256: b7466e8859e9948892a859af7938a82c801c99b69f884014082fd072a155bbf2
  yelp-shen/sentiment.test.1:
    url: https://raw.githubusercontent.com/shentianxiao/language-style-transfer/f078a9d342705ea62b04dd3ac5926d3467c2ac63/data/yelp/sentiment.test.1
    sha256: a66e0ec3f0e1230ad4d2c822750a381cf6d99a99fa9b5ae79546f21ff79ed5c3
  yelp-released/cae.0:
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/CrossAlignment_Shen/test.0.tsf
    sha256: b69ed0bf3a3142bf9861a72017b02afb2123e56357b86f5dbc9b7cadee34a81f
  yelp-released/cae.1:
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/CrossAlignment_Shen/test.1.tsf
    sha256: 776ff16519477bf7a6f0bd3d8eb5d3360aeffdcc2ea79eb529e0ae4c1e254742
  yelp-released/chatgpt.0:
    url: https://raw.githubusercontent.com/FayeXXX/A-Benchmark-of-Text-Style-Transfer/2e9f1f082da0fbf090e5802909b8922595cbb191/Algorithms/CHATGPT/outputs/yelp/output_fewshot_cleaned.0
    sha256: f1e7489b09757b165c17abb6bb6f4bd3088c22b776583356056d81cda8e8a701
  yelp-released/chatgpt.1:
    url: https://raw.githubusercontent.com/FayeXXX/A-Benchmark-of-Text-Style-Transfer/2e9f1f082da0fbf090e5802909b8922595cbb191/Algorithms/CHATGPT/outputs/yelp/output_fewshot_cleaned.1
    sha256: e3aafc79e27f6a1940ed7e57204c7187ae84b1034e2a73131d9f734cffd73326
  yelp-released/delete_retrieve.0:
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/DeleteRetrieve_Li/test.0.tsf
    sha256: 79a6a442f1b730880a78ee2bd39c9cd5530b73fcf03034ffb84163d074540132
  yelp-released/delete_retrieve.1:
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/DeleteRetrieve_Li/test.1.tsf
    sha256: 3a638dab037bdd65eea74e8f2a3ea94c93c06c89c48d44430d37291c15a8ca46
  yelp-released/dualrl.0:
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/DualRL/test.0.tsf
    sha256: c8938a1ebc60cafd9accb5d1656c7946d37b7abf16c32446abedbfa368da48e4
  yelp-released/dualrl.1:
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/DualRL/test.1.tsf
    sha256: 71c9c30ba68dd724e3b12b345e3700056d7487b95020bd4fc8de5a086a434c07
  yelp-released/lewis.0:
    url: https://raw.githubusercontent.com/machelreid/lewis/2e41d6d2087a1082ab3fcb18f84faa3198ec9711/model_outputs/yelp/pos.out
    sha256: d2eebda684457a0ce5a52ea83f69fa0d8de2840b11d6b1cfa6e70f651bd14252
  yelp-released/lewis.1:
    url: https://raw.githubusercontent.com/machelreid/lewis/2e41d6d2087a1082ab3fcb18f84faa3198ec9711/model_outputs/yelp/neg.out
    sha256: 7f6b16a4da9b0733d911c64c8fc723cd026d936abfb0f5d2665e758f9650dd1a
  yelp-released/mae.0:
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/Multidecoder_Fu/test.0.tsf
    sha256: 74eb620634897977f1b7549cfef23d3bf9ca6f1210a0d60d7e80ab3d865ccce1
  yelp-released/mae.1:
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/Multidecoder_Fu/test.1.tsf
    sha256: 029bac6c6200a2d0cf6b32462ec68539ef5414224b6c6aaf2d5ebda4d7d5072d
  yelp-released/nast.0:
    url: https://raw.githubusercontent.com/thu-coai/NAST/ef765d412f6e9a2ebdcc7d62c99ec2e883d0e17a/outputs/YELP/stytrans_simple/neg2pos.txt
    sha256: 3f487228b9656db3829609229b3f6785c1c217afeac2d64448e9a18649bba58b
  yelp-released/nast.1:
    url: https://raw.githubusercontent.com/thu-coai/NAST/ef765d412f6e9a2ebdcc7d62c99ec2e883d0e17a/outputs/YELP/stytrans_simple/pos2neg.txt
    sha256: e35dc73cc612c2b5e4917e139768515ffeb3879d77527548cfcc50f5e5db9935
  yelp-released/style_transformer.0:
    url: https://raw.githubusercontent.com/fastnlp/style-transformer/5105cb58da8d121d1177d5a5ea38f7402df2b02b/outputs/yelp/output.0.ours_multi
    sha256: cbe84cedca887e70e55d724e9055ae46ff76e8864a8820d12a4b0d638db148a2
  yelp-released/style_transformer.1:
    url: https://raw.githubusercontent.com/fastnlp/style-transformer/5105cb58da8d121d1177d5a5ea38f7402df2b02b/outputs/yelp/output.1.ours_multi
    sha256: fb218851b017780f399417df079472180dc775f7f0174cc8fafa53c918c57e4a
  yelp-released/tsst.0:
    url: https://raw.githubusercontent.com/xiaofei05/TSST/450d0d8c18002b50a50b4b642ace7769d476e889/outputs/yelp/dense.neg
    sha256: d94b5185074f9bf3ffdc60b9cd26033782927968f26bb921fc48e6fec5dce9a0
  yelp-released/tsst.1:
    url: https://raw.githubusercontent.com/xiaofei05/TSST/450d0d8c18002b50a50b4b642ace7769d476e889/outputs/yelp/dense.pos
    sha256: c69d1b1c1e05a6235da17cfe481658efa244778945217a8ed6d17fd4b0e0cc9e
  yelp-released/unsupervised_mt.0:
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/UnsuperMT_Zhang/test.0.tsf
    sha256: 037298117e71df66fa8172cb3c58dbc9adb4058f001554f54a18c644fdd3c073
  yelp-released/unsupervised_mt.1:
    url: https://raw.githubusercontent.com/luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/outputs/yelp/UnsuperMT_Zhang/test.1.tsf
    sha256: 711af79929e5f979052f830deb4c1c03ebc011276e2f089dccbefc716d4b6357

  yelp-shen/sentiment.train.0:
    url: https://raw.githubusercontent.com/shentianxiao/language-style-transfer/f078a9d342705ea62b04dd3ac5926d3467c2ac63/data/yelp/sentiment.train.0
    git_blob: 036fc63dbd061c90f6ee7239153a091e65efebaf
  yelp-shen/sentiment.train.1:
    url: https://raw.githubusercontent.com/shentianxiao/language-style-transfer/f078a9d342705ea62b04dd3ac5926d3467c2ac63/data/yelp/sentiment.train.1
    git_blob: bacfff7637e2e98b9c37590c29e81f0ec99bf7ab
  # These are made by the build.
  oracle-train.jsonl: {make: oracle_samples, oracle: oracle/target_params_py3.pkl, size: 10000}
  oracle-valid.jsonl: {make: oracle_samples, oracle: oracle/target_params_py3.pkl, size: 2000}
  oracle-test.jsonl: {make: oracle_samples, oracle: oracle/target_params_py3.pkl, size: 2000}
  demo.jsonl: {make: demo_corpus, size: 6000}
  demo-oracle.pkl: {make: demo_oracle, size: 100}
  demo-oracle.jsonl: {make: oracle_samples, oracle: demo-oracle.pkl, size: 1500}
