"""SentiGAN: Wang and Wan 2018, Generating Sentimental Texts via Mixture Adversarial Networks."""
